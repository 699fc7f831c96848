from itertools import takewhile

import numpy as np
import pytest
from fiction import judgment
from own_model_support import fill_library
from typer.testing import CliRunner

from cptp_core.api import CptpError, review
from cptp_core.cli import build
from cptp_core.log.log import open_log
from cptp_core.settings import load_settings
from cptp_core.training import can_train
from cptp_core.training.calibration import proven_shift
from cptp_core.training.own_model import Method, make_own_model, own_models


def cptp(*arguments):
    return CliRunner().invoke(build(["model"]), ["model", *arguments], catch_exceptions=False).stdout


def estimate():
    return review(judgment()).sentences[0].total.estimate


@pytest.mark.parametrize("method", Method)
def test_an_own_model_is_compared_chosen_and_left_again(method):
    if method is Method.FINE_TUNE and not can_train():
        pytest.skip("the train extra is not installed")
    fill_library(430)
    log, before = open_log(), estimate()
    saved = log.save(review(judgment()))
    assert "held out" in cptp(method)
    [model] = own_models()
    assert model.new["S"] > model.old["S"] + 15 and 50 < model.new["charges"] < 130
    assert estimate() == before

    cptp("use", model.version)
    assert estimate().months > 1.3 * before.months
    assert f"{model.version} (in use)" in cptp("list")
    assert log.reopen(log.case(saved).review).sentences[0].total.estimate == before
    cptp("use", "shipped")
    assert estimate() == before


def test_stopping_leaves_nothing(home):
    fill_library(430)
    work = make_own_model(Method.RECALIBRATE, load_settings())
    assert list(takewhile(lambda news: news.code != "training.comparing", work))
    work.close()
    assert list((home / "models").iterdir()) == []


def test_a_small_library_is_refused():
    fill_library(3)
    with pytest.raises(CptpError, match="has 3 final sentences"):
        cptp("recalibrate")


def test_a_folder_without_a_model_is_not_taken_into_use(tmp_path):
    with pytest.raises(CptpError, match="no complete model"):
        cptp("use", str(tmp_path))
    assert load_settings().model == ""


def test_estimates_move_only_as_far_as_the_court_s_terms_prove():
    chance = np.random.default_rng(0)
    estimates = chance.integers(6, 120, 300)
    terms = np.expm1(np.log1p(estimates) + chance.normal(0, 0.4, 300)).round().clip(1)
    assert abs(proven_shift(terms, estimates)) <= 0.02
    assert 0.2 < proven_shift((terms + 1) * 1.5 - 1, estimates) <= 0.42
