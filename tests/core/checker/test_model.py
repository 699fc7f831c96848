import json
import shutil

import pytest
from fiction import injury, theft

from cptp_core.api import CptpError, predict
from cptp_core.checker.doubts import cautions_for
from cptp_core.checker.model import SHIPPED_MODEL, Checker, load_checker


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED_MODEL, tmp_path / "model")


@pytest.mark.parametrize("name", ["meta.json", "vocabulary.txt", "network.onnx"])
def test_a_damaged_model_is_refused(folder, name):
    (folder / name).write_bytes(b"\xff damaged")
    with pytest.raises(CptpError, match="no complete model"):
        Checker(folder)


def test_a_model_of_a_newer_format_is_refused(folder):
    card = json.loads((folder / "meta.json").read_bytes())
    (folder / "meta.json").write_text(json.dumps(card | {"format": 99}))
    with pytest.raises(CptpError, match="format 99"):
        Checker(folder)


def test_the_shipped_model_is_small():
    assert sum(path.stat().st_size for path in SHIPPED_MODEL.iterdir()) < 22e6


def test_each_charge_paints_its_own_story():
    facts = theft() + "\n" + injury()
    for charge, own in zip(
        predict(facts, ["盗窃罪", "故意伤害罪"]).charges, (theft(), injury()), strict=True
    ):
        strongest, _ = charge.painting.passages[0]
        assert strongest.of(facts) in own
        assert max(charge.painting.weights) == 1 and min(charge.painting.weights) >= 0


def test_highlights_point_into_the_text_as_it_came():
    wrapped = "𠮷\r\n" + theft().replace("电动", "电动\r\n").replace("3200", "３２００")
    words = [span.of(wrapped) for span in predict(wrapped, "盗窃罪").charges[0].painting.words]
    assert "人民币３２００元" in words and "盗走" in words


@pytest.mark.parametrize("charge", ["劫持航空器罪", "没有这个罪"])
def test_a_rare_or_unknown_charge_gets_a_figure_that_is_not_supported(charge):
    [found] = predict(theft(), charge).charges
    assert found.months > 0 and not found.supported


def test_an_amount_beyond_the_training_cases_gets_a_caution():
    [found] = predict(theft(yuan="9000000000"), "盗窃罪").charges
    cautions = cautions_for(load_checker("").card, found.words, found.name, found.profile)
    assert [caution.code for caution in cautions] == ["checker.beyond-data"]


def test_a_passage_is_listed_once_and_says_something():
    facts = theft() * 2
    passages = predict(facts, "盗窃罪").charges[0].painting.passages
    words = [span.of(facts) for span, _ in passages]
    assert len(words) == len(set(words)) > 1 and min(map(len, words)) >= 4


def test_half_a_character_left_by_a_bad_copy_changes_nothing():
    broken = predict(theft().replace("凌晨", "凌晨\ud840"), "盗窃罪", defendant="周某甲")
    assert broken.total_months == predict(theft(), "盗窃罪", defendant="周某甲").total_months
