"""The shipped model, on a sample of the validation split."""

import pytest
import trust

from cptp_core.checker.model import load_checker
from cptp_core.training.corpus import labelled_cases
from cptp_core.training.evaluation import evaluate


@pytest.fixture(scope="module")
def cases(shared):
    return [
        case for case in trust.sample(shared / "data", "cases", "valid", 260) if len(case["facts"]) < 5000
    ]


def test_the_card_s_figures_still_hold(shared):
    """A change to the reader or to the blinding changes the model's inputs."""
    checker = load_checker("")
    found = evaluate(checker, labelled_cases(shared / "data" / "cases", "valid"))
    assert found["accuracy"]["charges"]["S"] > max(checker.card.figures["S"] - 0.7, 74)
    assert found["alarm"]["charges"]["flagged"] <= 5


def test_it_is_blind(shared, cases):
    judgments = [
        row for row in trust.sample(shared / "data", "judgments", "valid", 50) if len(row["text"]) < 9000
    ]
    counts = trust.blindness([*map(trust.from_record, cases), *trust.from_judgments(judgments)])
    assert counts["verdict"][0] == counts["verdict"][1] > 20
    assert sum(kept for kept, _ in counts.values()) >= 0.99 * sum(tried for _, tried in counts.values())


def test_it_never_moves_the_wrong_way(cases):
    for kind, (kept, tried) in trust.monotony(cases).items():
        assert kept == tried > 20, kind


def test_its_highlights_follow_the_charge_and_carry_the_estimate(cases):
    assert trust.own_story_share(cases) >= 85
    assert min(trust.masking_ratio(cases).values()) >= 3
