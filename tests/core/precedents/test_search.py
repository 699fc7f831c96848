from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from library_support import appeal, ids, judgment, published, similar

from cptp_core.errors import CptpError
from cptp_core.judgment.facts import Factor
from cptp_core.judgment.reader import read_judgment
from cptp_core.precedents.browsing import browse, occurrences
from cptp_core.precedents.courts import Tier
from cptp_core.precedents.filters import Filters, days_typed
from cptp_core.precedents.periods import period_of
from cptp_core.precedents.question import question_for

SURRENDER = "被告人系自首，可以从轻处罚。"
CABLE = "翻墙进入工地，盗走库房里的电缆线。经鉴定，被盗财物价值人民币{yuan}元。"
BRIBE = {"charge": "受贿罪", "story": "利用职务便利，收受他人所送人民币{yuan}元。"}


def test_the_closest_amount_comes_first_and_other_charges_stay_out(stock):
    fraud = judgment(4, charge="诈骗罪", story="虚构事实，骗取被害人人民币{yuan}元。")
    library = stock(far=judgment(1, 200000), near=judgment(2, 3100), middle=judgment(3, 9000), fraud=fraud)
    assert ids(similar(library, judgment(9))) == ["near", "middle", "far"]


def test_facts_and_circumstances_tell_equal_amounts_apart(stock):
    library = stock(
        cable=judgment(1, story=CABLE), plain=judgment(2), surrender=judgment(3, reasons=SURRENDER)
    )
    assert ids(similar(library, judgment(9, story=CABLE)))[0] == "cable"
    assert ids(similar(library, judgment(9, reasons=SURRENDER)))[0] == "surrender"
    assert ids(similar(library, judgment(9)))[0] == "plain"


def test_the_sentence_plays_no_part():
    def asked(term, reasons):
        question = question_for(read_judgment(judgment(1, term=term, reasons=reasons)), "", "")
        return replace(question, itself=replace(question.itself, key="", gist=None))

    light = asked("拘役一个月，缓刑二个月", "可以对其宣告缓刑。")
    assert light == asked("有期徒刑十年", "应当判处十年以上有期徒刑。")
    assert light.story and light.profile.amounts


@pytest.mark.parametrize(
    "itself",
    [
        judgment(1),
        judgment(1, term="有期徒刑二年"),
        judgment(1, term="有期徒刑二年").replace("（2019）苏9901刑初1号", "").replace("一处", "某小区的"),
        appeal(1, "驳回上诉，维持原判。"),
    ],
    ids=["same text", "other sentence", "unnumbered draft", "its appeal"],
)
def test_a_case_never_finds_itself(stock, itself):
    assert ids(similar(stock(itself=judgment(1), other=judgment(2)), itself)) == ["other"]


def test_a_namesake_of_the_same_day_is_another_case(stock):
    assert ids(similar(stock(namesake=judgment(1).replace("刑初1号", "刑初77号")), judgment(1))) == [
        "namesake"
    ]


def test_copies_without_a_number_count_once(stock):
    bare = judgment(1).replace("（2019）苏9901刑初1号", "")
    assert len(ids(similar(stock(one=bare, other=f"{bare}本件与原本核对无异"), judgment(2)))) == 1


def test_bribes_from_before_the_thresholds_rose_stay_out_unless_asked_for(stock):
    library = stock(old=judgment(1, 130000, year=2014, **BRIBE), new=judgment(2, 190000, year=2017, **BRIBE))
    case = judgment(9, 130000, year=2018, **BRIBE)
    findings = similar(library, case)
    assert (ids(findings), findings.other_periods) == (["new"], 1)
    old = similar(library, case, Filters(any_period=True)).cases[-1]
    assert "precedents.other-period" in [reason.code for reason in old.differs]
    assert not period_of("受贿罪", date(2016, 4, 18)).holds(date(2016, 4, 17))


def test_the_last_three_years_come_first(stock):
    library = stock(older=judgment(1, 3000, year=2014), recent=judgment(2, 6000, year=2018))
    assert ids(similar(library, judgment(9))) == ["recent", "older"]


def test_results_come_in_the_four_tiers_with_guiding_cases_first(stock):
    library = stock(
        neighbour=judgment(1, court="江苏省清溪市北岭区人民法院"),
        own=judgment(2, 4000),
        above=judgment(3, 5000, court="江苏省清溪市中级人民法院"),
        high=judgment(4, 6000, court="江苏省高级人民法院"),
        other_high=judgment(5, 7000, court="浙江省高级人民法院"),
        supreme=judgment(6, 8000, court="中华人民共和国最高人民法院"),
        guiding=published("指导案例901号"),
    )
    assert [(found.match.case.id, found.match.tier) for found in similar(library, judgment(9)).cases] == [
        ("guiding", Tier.GUIDING),
        ("supreme", Tier.SUPREME),
        ("high", Tier.HIGH),
        ("own", Tier.LOCAL),
        ("above", Tier.LOCAL),
        ("neighbour", Tier.OTHER),
        ("other_high", Tier.OTHER),
    ]
    assert "guiding" in ids(similar(library, judgment(9), top=1))


def test_two_courts_with_the_same_masked_name_are_not_one(stock):
    library = stock(
        masked=judgment(1, court="**省**市**区人民法院"), above=judgment(2, court="**市中级人民法院")
    )
    found = similar(library, judgment(9, court="**省**市**区人民法院")).cases
    assert [each.match.tier for each in found] == [Tier.OTHER] * 2


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (Filters(words="电缆线 工地"), ["cable"]),
        (Filters(words="缆"), ["cable"]),
        (Filters(words="电缆线 停车棚"), []),
        (Filters(words="被害人民法院"), []),  # each pair of its characters occurs, but not the whole
        (Filters(words='" OR (:'), []),
        (Filters(court="石门县"), ["far"]),
        (Filters(region="浙江省"), ["far"]),
        (Filters(factors=frozenset({Factor.SURRENDER})), ["surrender"]),
        (Filters(until=date(2018, 12, 31)), ["far"]),
        (Filters(since=date(2020, 1, 1)), ["cable"]),
        (Filters(charge="受贿"), ["bribe"]),
    ],
)
def test_filters_narrow_both_kinds_of_search(stock, filters, expected):
    library = stock(
        cable=judgment(1, story=CABLE, year=2020),
        far=judgment(2, court="浙江省石门县人民法院", year=2018),
        surrender=judgment(3, reasons=SURRENDER),
        bribe=judgment(4, **BRIBE),
    )
    assert ids(similar(library, judgment(9), filters)) == expected
    assert [case.id for case in browse(library, filters, 10).cases] == expected


@pytest.mark.parametrize(
    "fields",
    [{"charge": "不存在"}, {"region": "火星"}, {"words": "字" * 201}, {"since": date.max, "until": date.min}],
)
def test_a_filter_that_can_match_nothing_is_refused(fields):
    with pytest.raises(CptpError):
        Filters(**fields)


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("2020", (12, 31)),
        ("2020-2", (2, 29)),
        ("２０２０年２月", (2, 29)),
        ("2020/2/3", (2, 3)),
        ("20200203", (2, 3)),
    ],
)
def test_a_typed_year_or_month_lasts_to_its_end(typed, last):
    assert days_typed(typed)[1] == date(2020, *last)


@given(st.text("0129年月日-./ x", max_size=12))
def test_any_typed_date_is_understood_or_refused(typed):
    try:
        first, last = days_typed(typed)
    except CptpError as error:
        assert error.message.code == "precedents.bad-date"
    else:
        assert first <= last


def test_words_are_found_across_a_line_break():
    text = "盗走电动\n自行车"
    assert [span.of(text) for span in occurrences(text, ["电动自行车"])] == ["电动\n自行车"]


def test_a_minors_record_is_sealed(stock):
    library = stock(minor=judgment(1, born=2002, reasons="被告人犯罪时未满十八周岁，应当从轻处罚。"))
    assert ids(similar(library, judgment(9))) == browse(library, Filters(), 10).cases == []
    assert ids(similar(library, judgment(9), Filters(sealed=True))) == ["minor"]


def test_each_result_says_what_is_alike_and_what_differs(stock):
    library = stock(near=judgment(1, 3100), far=judgment(2, 90000, reasons=SURRENDER))
    near, far = similar(library, judgment(9)).cases
    assert "Close: 3,100 yuan against 3,000 yuan here" in [reason.render("en") for reason in near.alike]
    assert near.differs == ()
    assert [reason.render("zh") for reason in far.differs] == ["该案90,000元，本案3,000元", "仅该案见：自首"]


def test_no_statistics_for_fewer_than_five(stock):
    terms = ["拘役三个月", "管制一年", "有期徒刑一年，缓刑二年", "有期徒刑八个月"]
    library = stock(**{term: judgment(serial, term=term) for serial, term in enumerate(terms, 1)})
    assert similar(library, judgment(9)).spread is None
    summary = similar(stock(life=judgment(5, term="无期徒刑")), judgment(9)).summary().render("zh")
    assert summary == "5件类案：最轻管制一年，最重无期徒刑，中位数有期徒刑八个月；其中缓刑1件。"


def test_statistics_say_how_many_cases_are_far_off_in_their_sum(stock):
    sums = [900, 2500, 3500, 8000, 90000]
    library = stock(**{f"{yuan}": judgment(serial, yuan) for serial, yuan in enumerate(sums, 1)})
    assert "其中2件的数额或数量与本案相差3倍以上" in similar(library, judgment(9)).summary().render("zh")
