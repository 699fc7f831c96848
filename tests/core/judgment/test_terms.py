import pytest
from hypothesis import given
from hypothesis import strategies as st

from cptp_core.errors import CptpError
from cptp_core.judgment.terms import Duration, Penalty, Term, describe, parse_duration, parse_term


@pytest.mark.parametrize(
    ("typed", "penalty", "months", "days"),
    [
        ("有期徒刑三年六个月", Penalty.IMPRISONMENT, 42, 0),
        ("有期徒刑 一年 零 六个月", Penalty.IMPRISONMENT, 18, 0),
        ("有期徒刑十年又二个月十天", Penalty.IMPRISONMENT, 122, 10),
        ("有期徒刑壹年陆月", Penalty.IMPRISONMENT, 18, 0),
        ("两年半有期徒刑", Penalty.IMPRISONMENT, 30, 0),
        ("３年", Penalty.IMPRISONMENT, 36, 0),
        ("3y 6m", Penalty.IMPRISONMENT, 42, 0),
        ("42", Penalty.IMPRISONMENT, 42, 0),
        ("4", Penalty.DETENTION, 4, 0),
        ("拘役四个月十五日", Penalty.DETENTION, 4, 15),
        ("拘役一个半月", Penalty.DETENTION, 1, 15),
        ("管制半年", Penalty.SURVEILLANCE, 6, 0),
        ("无期", Penalty.LIFE, 0, 0),
        ("死缓", Penalty.DEATH_REPRIEVED, 0, 0),
        ("免于刑事处罚", Penalty.EXEMPT, 0, 0),
        ("单处罚金", Penalty.SUPPLEMENTARY, 0, 0),
    ],
)
def test_parse_term(typed, penalty, months, days):
    assert parse_term(typed) == Term(penalty, Duration(months, days))


@pytest.mark.parametrize(
    "typed", ["", "0", "-3", "3.5", "有期徒刑", "三年六", "三四年", "三年以下", "三年，缓刑四年"]
)
def test_what_is_not_one_term_is_refused(typed):
    with pytest.raises(CptpError, match="not a penalty"):
        parse_term(typed)


def test_a_length_is_not_a_penalty():
    assert parse_duration("缓刑一年六个月") == Duration(18)
    with pytest.raises(CptpError, match="not a length"):
        parse_duration("无期徒刑")


def test_describe():
    assert describe(Duration(42)).render("zh") == "三年六个月"
    assert describe(Term(Penalty.DETENTION, Duration(1, 15))).render("en") == "detention of 1 month 15 days"


@given(st.sampled_from(Penalty), st.integers(1, 300), st.integers(0, 29), st.sampled_from(["zh", "en"]))
def test_a_described_term_reads_back(penalty, months, days, language):
    timed = penalty in (Penalty.SURVEILLANCE, Penalty.DETENTION, Penalty.IMPRISONMENT)
    term = Term(penalty, Duration(months, days) if timed else Duration())
    assert parse_term(describe(term).render(language)) == term
