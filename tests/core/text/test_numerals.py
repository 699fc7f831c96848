import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cptp_core.text.numerals import NUMBER, parse_number

SPELLINGS = [
    ("十", 10),
    ("十五", 15),
    ("两", 2),
    ("廿三", 23),
    ("一百零五", 105),
    ("一千零十", 1010),
    ("十万零一千", 101_000),
    ("壹拾万零叁仟肆佰伍拾叁", 103_453),
    ("二亿九千一百九十", 200_009_190),
    ("一亿二千万", 120_000_000),
    ("一万五", 15_000),
    ("一万零五", 10_005),
    ("13万2", 132_000),
    ("1万2000", 12_000),
    ("1万5千", 15_000),
    ("3541.07万", 35_410_700),
    ("20余万", 200_000),
    ("二十多万", 200_000),
    ("三点五万", 35_000),
    ("48，000", 48_000),
    ("1,200,000.50", 1_200_000.5),
    ("１２３", 123),
    ("0.05", 0.05),
    ("二〇一八", 2018),
]


@pytest.mark.parametrize(("written", "value"), SPELLINGS)
def test_a_number_is_found_whole_and_parsed(written, value):
    assert re.search(NUMBER, f"共计{written}元")[0] == written
    assert parse_number(written) == value


@pytest.mark.parametrize(
    "written", ["", "余", "万", "千万", "三四万", "十五六", "十十", "1,20", "1.2.3", "三年"]
)
def test_what_is_not_one_number_is_refused(written):
    assert parse_number(written) is None


def test_a_comma_between_two_numbers_does_not_join_them():
    assert re.findall(NUMBER, "价值300，2015年") == ["300", "2015"]


@given(st.text("零一二十百千万亿点余09.,", max_size=12))
def test_any_text_gives_a_number_or_none(written):
    assert (parse_number(written) or 0) >= 0
