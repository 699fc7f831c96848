import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cptp_core.checker.distribution import Calibration, Distribution, conformal_odds
from cptp_core.checker.metrics import s_score

CUTS = np.log1p(np.arange(1.5, 300)).astype(np.float32)
centres, spreads = st.floats(0, 6), st.floats(0.05, 1)


def logistic(centre, spread):
    below = 0.5 + 0.5 * np.tanh((CUTS.astype(float) - centre) / spread / 2)
    return Distribution(centre, spread, CUTS, 0, np.diff(below, prepend=0, append=1))


@given(centres, spreads, st.floats(2, 2000), st.floats(-0.6, 0.6))
def test_the_interval_holds_the_figure(centre, spread, odds, shift):
    estimate = logistic(centre, spread).estimate(Calibration(odds, shift))
    assert 1 <= estimate.low <= estimate.months <= estimate.high <= 300


@given(centres, st.floats(0, 1), spreads)
def test_a_higher_centre_never_gives_a_lower_figure(centre, more, spread):
    assert logistic(centre + more, spread).best() >= logistic(centre, spread).best()


@given(centres, spreads)
def test_no_figure_has_a_better_expected_s(centre, spread):
    distribution, terms = logistic(centre, spread), np.arange(1, 301)
    expected = s_score(terms[:, None], terms) @ distribution.chances
    assert expected[distribution.best() - 1] > expected.max() - 1e-9


def test_calibration_mends_an_overconfident_model():
    chance = np.random.default_rng(0)

    def cases(count):
        centres = chance.uniform(2, 4, count)
        terms = np.expm1(chance.logistic(centres, 0.22)).round().clip(1, 300).astype(int)
        return [logistic(centre, 0.12) for centre in centres], terms.tolist()

    def held(calibration):
        estimates = [distribution.estimate(calibration) for distribution in fresh]
        return np.mean([e.low <= term <= e.high for e, term in zip(estimates, terms, strict=True)])

    odds, (fresh, terms) = conformal_odds(*cases(600)), cases(1500)
    assert held(Calibration()) < 0.85
    assert 0.94 < held(Calibration(odds)) < 0.98
