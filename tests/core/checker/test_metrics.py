import math

import pytest

from cptp_core.checker.metrics import figures, s_score, total_term


@pytest.mark.parametrize(
    ("distance", "s"),
    [(0, 1), (0.19, 1), (0.21, 0.8), (0.41, 0.6), (0.61, 0.4), (0.81, 0.2), (1.01, 0), (4, 0)],
)
def test_s_falls_by_fifths_with_the_distance_of_the_logarithms(distance, s):
    other = 13 * math.exp(distance) - 1
    assert s_score(12, other) == s_score(other, 12) == s


def test_tolerances_are_shares_of_the_real_term_and_include_their_ends():
    assert figures([10, 10, 10, 10], [10, 11, 12, 30]) == {"S": 75, "EM": 25, "Acc@0.1": 50, "Acc@0.2": 75}


@pytest.mark.parametrize(("terms", "total"), [([36], 36), ([36, 12], 42), ([6, 3], 8), ([180, 180], 240)])
def test_a_total_lies_halfway_between_the_longest_term_and_the_sum(terms, total):
    assert total_term(terms, 240) == total
