import json
from dataclasses import replace

import numpy as np
import pytest
from fiction import theft, thefts_and_injuries, write_rows
from typer.testing import CliRunner

torch = pytest.importorskip("torch", reason="the train extra is not installed")

from cptp_core.checker.model import Checker  # noqa: E402
from cptp_core.cli import build as build_cli  # noqa: E402
from cptp_core.errors import CptpError  # noqa: E402
from cptp_core.training.batches import scoring_batches  # noqa: E402
from cptp_core.training.corpus import labelled_cases  # noqa: E402
from cptp_core.training.experiments import run_experiments  # noqa: E402
from cptp_core.training.export import exported_weights  # noqa: E402
from cptp_core.training.networks import Ensemble, build  # noqa: E402
from cptp_core.training.pipeline import Material, fit_members, write_model  # noqa: E402
from cptp_core.training.plots import plot_experiments  # noqa: E402
from cptp_core.training.recipe import PAPER, SHIPPED  # noqa: E402

SMALL = replace(SHIPPED, width=16, filters=4, members=2, epochs=2, wordless_epochs=1)
SMALL_PAPER = replace(PAPER, width=8, filters=2, epochs=1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    for split, count in {"train": 200, "valid": 60, "test": 60}.items():
        write_rows(folder / f"{split}.jsonl.gz", thefts_and_injuries(count, split))
    return folder


@pytest.fixture(scope="module")
def splits(folder):
    return [list(labelled_cases(folder, split)) for split in ("train", "valid", "test")]


@pytest.fixture
def material(splits):
    return Material.of(*splits[:2])


def test_the_command_trains_a_model_that_has_learnt(folder, tmp_path):
    def cptp(*arguments):
        return CliRunner().invoke(
            build_cli([arguments[0]]), list(map(str, arguments)), catch_exceptions=False
        )

    training = "train", "checker", folder, "--out", tmp_path / "model", "--members", 1, "--epochs", 12
    assert cptp(*training).exit_code == 0
    found = json.loads(cptp("evaluate", "checker", folder, "--model", tmp_path / "model", "--json").stdout)
    assert found["accuracy"]["charges"]["S"] > 85  # each charge's median scores about 50
    assert set(found["by charge"]) == {"盗窃罪", "故意伤害罪"}
    assert "Acc@0.1" in cptp("evaluate", "checker", folder, "--model", tmp_path / "model").stdout
    with pytest.raises(CptpError, match="already holds a model"):
        cptp(*training)


@pytest.mark.parametrize("recipe", [SMALL, SMALL_PAPER], ids=["shipped", "paper"])
def test_the_export_equals_the_original_at_any_length(material, splits, tmp_path, recipe):
    members = fit_members(material, recipe, tmp_path / "checkpoints", print)
    write_model(members, material, splits[1], tmp_path)
    checker, example = Checker(tmp_path), material.valid[0]
    for repeats in (1, 7):
        words = replace(
            example.words,
            ids=np.tile(example.words.ids, repeats),
            values=np.tile(example.words.values, repeats),
        )
        [(_, batch)] = scoring_batches([replace(example, words=words)], 10_000)
        *forecast, gates = (output[0].detach().numpy() for output in Ensemble(members).eval()(*batch))
        answer = checker.answer(words, list(material.charges)[example.charge - 1], example.inputs[0])
        served = [
            getattr(answer.distribution, name)
            for name in ("centre", "spread", "cuts", "probation", "chances")
        ]
        for original, exported in zip([*forecast, gates], [*served, answer.gates], strict=True):
            np.testing.assert_allclose(exported, original, atol=1e-4)
    for member, weights in zip(members, exported_weights(tmp_path / "network.onnx"), strict=True):
        assert all(torch.equal(weights[name], parameter) for name, parameter in member.named_parameters())


def test_padding_changes_nothing(material):
    network = build(SMALL, len(material.vocabulary.words), 3).eval()
    short, *_, long = sorted(material.train, key=lambda example: len(example.words.ids))
    [(_, alone)], [(_, padded)] = scoring_batches([short], 500), scoring_batches([short, long], 500)
    assert padded.ids.shape[1] > alone.ids.shape[1]
    torch.nn.init.normal_(network.head.free.weight)
    torch.testing.assert_close(network(padded)[0].centre[:1], network(alone)[0].centre)


def test_a_stopped_run_resumes_to_the_same_weights(material, tmp_path):
    def stop(line):
        raise KeyboardInterrupt

    recipe, lines = replace(SMALL, members=1), []
    [whole] = fit_members(material, recipe, tmp_path / "whole", print)
    with pytest.raises(KeyboardInterrupt):
        fit_members(material, recipe, tmp_path / "stopped", stop)
    [resumed] = fit_members(material, recipe, tmp_path / "stopped", lines.append)
    assert len(lines) == 2
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())


def test_the_experiments_give_every_table_and_the_plot(splits, tmp_path):
    tables = run_experiments(splits[0][:64], *splits[1:], SMALL_PAPER, tmp_path, print)
    assert {title: len(rows) for title, rows in tables.items()} == {
        "charges": 5,
        "depths": 5,
        "losses": 5,
        "totals": 4,
    }
    assert tables["depths"]["3"]["S"] == tables["losses"]["log-huber"]["S"] == tables["charges"]["DGN"]["S"]
    plot_experiments(tables, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_cail2018_rows_are_read(tmp_path):
    term = {"death_penalty": False, "life_imprisonment": False, "imprisonment": 8}
    meta = {"criminals": ["周某甲"], "term_of_imprisonment": term}
    rows = [
        {"fact": theft(), "meta": meta | {"accusation": names}}
        for names in (["[走私、贩卖、运输、制造]毒品"], ["盗窃", "诈骗"])
    ]
    write_rows(tmp_path / "data_train.json", [*rows, {"fact": theft(), "meta": {}}])
    cases = labelled_cases(tmp_path, "train")
    one, two = next(cases), next(cases)
    assert (one.case.charges[0][0], one.terms) == ("走私、贩卖、运输、制造毒品罪", (8,))
    assert (two.terms, two.total) == ((None, None), 8)
    with pytest.raises(CptpError, match="CAIL2018"):
        next(cases)
