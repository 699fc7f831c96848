from datetime import date

import pytest

from cptp_core.judgment.days import age_on, last_day
from cptp_core.judgment.terms import Duration
from cptp_core.law.cited import cited_in
from cptp_core.text.span import Span


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("《中华人民共和国刑法》第二百六十四条、第五十二条", "264 52"),
        ("《刑法》第一百三十三条之一第一款第（二）项", "133-1 133-1.1"),
        ("刑法第347条第1、4款", "347 347.1 347.4"),
        ("《中华人民共和国刑法》第七十二、七十三条之规定", "72 73"),
        ("《中华人民共和国刑法》第二百三十四第二款", "234 234.2"),
        ("《中华人民共和国刑法》第六十四条，《中华人民共和国刑事诉讼法》第十五条第一款", "64"),
        ("《刑法》第六十七条及最高人民法院关于自首的解释第一条", "67"),
        ("《关于适用〈中华人民共和国刑法〉若干问题的解释》第三条", ""),
    ],
)
def test_only_the_criminal_laws_articles_are_read(text, places):
    found = cited_in(text, Span(0, len(text)))
    assert [f"{each.article}.{each.paragraph}".removesuffix(".None") for each in found] == places.split()


@pytest.mark.parametrize(
    ("start", "length", "last"),
    [
        (date(2019, 3, 5), Duration(12), date(2020, 3, 4)),
        (date(2019, 3, 1), Duration(10), date(2019, 12, 31)),
        (date(2019, 1, 31), Duration(1), date(2019, 2, 27)),
        (date(2020, 2, 29), Duration(12), date(2021, 2, 27)),
        (date(2019, 3, 5), Duration(1, 15), date(2019, 4, 19)),
    ],
)
def test_a_term_ends_the_day_before_the_same_day(start, length, last):
    assert last_day(start, length) == last


def test_a_year_of_age_is_complete_the_day_after_the_birthday():
    assert [age_on(date(2018, 6, day), date(2000, 6, 15)) for day in (15, 16)] == [17, 18]
