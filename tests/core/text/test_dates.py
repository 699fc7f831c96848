from datetime import date

import pytest

from cptp_core.text.dates import find_dates, parse_date


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2018年3月5日", date(2018, 3, 5)),
        ("2018年03月05日", date(2018, 3, 5)),
        ("二〇一八年十二月三十一日", date(2018, 12, 31)),
        ("二O二0年 元月 廿一日", date(2020, 1, 21)),
        ("2018-3-5", date(2018, 3, 5)),
        ("2018年2月30日", None),
        ("2018年3月", None),
    ],
)
def test_parse_date(written, day):
    assert parse_date(written) == day


def test_relative_dates_lean_on_the_one_before():
    text = "2019年12月30日到案，次日拘留，次月8日逮捕，同年2月取保，3月4日再传唤，2021年起诉"
    assert [(str(found.first), str(found.last)) for found in find_dates(text)] == [
        ("2019-12-30", "2019-12-30"),
        ("2019-12-31", "2019-12-31"),
        ("2020-01-08", "2020-01-08"),
        ("2020-02-01", "2020-02-29"),
        ("2020-03-04", "2020-03-04"),
        ("2021-01-01", "2021-12-31"),
    ]


def test_a_relative_date_without_an_anchor_is_unknown():
    assert not list(find_dates("同年3月5日，次日，2018年2月30日，同日"))
