import re
import tomllib
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from law_cases import CASES, judgment_text

from cptp_core.judgment.corrections import corrected, typed_sentence
from cptp_core.judgment.reader import read_judgment
from cptp_core.law.case import Case
from cptp_core.law.checks import check_sentence, law_version
from cptp_core.law.placement import place
from cptp_core.paths import RESOURCES

THEFT = {
    "offence": date(2019, 3, 1),
    "tried": date(2019, 9, 1),
    "reasoning": "张某盗窃他人财物，数额巨大，其行为已构成盗窃罪。",
    "cites": "第二百六十四条",
    "verdict": "犯盗窃罪，判处有期徒刑二年，并处罚金五千元。",
}


def report_on(text, defendant=0):
    judgment = read_judgment(text)
    return check_sentence(judgment, judgment.sentences[defendant])


def found(report):
    return sorted(f"{finding.severity} {finding.rule}" for finding in report.findings)


def skipped(report):
    return {reason.values["check"].code.removeprefix("law.check-") for reason in report.not_run}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['family']}-{CASES.index(case)}")
def test_case(case):
    text = judgment_text(case)
    report = report_on(text)
    assert found(report) == sorted(case["finds"]), case["name"]
    assert skipped(report) >= set(case.get("not_run", ())), case["name"]
    for finding in report.findings:
        assert re.search(r"第\d+条", finding.citation)
        assert finding.spans and all(span.of(text) for span in finding.spans)
    for words in [finding.message for finding in report.findings] + list(report.not_run):
        assert words.render("zh") != words.render("en")


def test_every_rule_has_a_case():
    sources = (file.read_text("utf-8") for file in (RESOURCES.parent / "cptp_core/law/rules").glob("*.py"))
    rules = {rule for source in sources for rule in re.findall(r'finding\(\s*"([a-z-]+)"', source)}
    assert len(rules) > 30
    assert rules <= {expected.split()[1] for case in CASES for expected in case["finds"]}


def test_every_amendment_of_the_general_part_has_a_case_on_each_side():
    table = tomllib.loads((RESOURCES / "law" / "general.toml").read_text("utf-8"))
    amended = {row["since"] for rows in table.values() for row in rows if "修正案" in row["citation"]}
    days = {case[when] for case in CASES for when in ("offence", "tried")}
    assert amended and all({day, day - timedelta(1)} <= days for day in amended)


def test_a_finding_shows_its_arithmetic_and_points_at_the_words():
    verdict = (
        "犯盗窃罪，判处有期徒刑三年，并处罚金五千元；犯寻衅滋事罪，判处有期徒刑一年，决定执行有期徒刑五年。"
    )
    text = judgment_text(THEFT | {"verdict": verdict, "cites": "第二百六十四条、第二百九十三条"})
    (finding,) = report_on(text).findings
    assert "三年＋一年＝四年" in finding.message.render("zh")
    assert "3 years + 1 year = 4 years" in finding.message.render("en")
    assert finding.citation == "《刑法》第69条第1款"
    assert finding.spans[0].of(text) == "有期徒刑五年"


def test_one_defendants_ground_and_band_are_not_anothers():
    reasoning = (
        "张某盗窃他人财物，数额巨大；被告人赵某盗窃他人财物，数额巨大；被告人孙某盗窃他人财物，数额较大，"
        "其行为均已构成盗窃罪。被告人赵某系自首，依法减轻处罚。"
    )
    others = "".join(f"\n被告人{name}{THEFT['verdict']}" for name in ("赵某", "孙某"))
    heading = "\n被告人赵某，1980年1月1日出生。\n被告人孙某，1980年1月1日出生。"
    text = judgment_text(
        THEFT | {"reasoning": reasoning, "verdict": THEFT["verdict"] + others, "record": heading}
    )
    assert [found(report_on(text, n)) for n in range(3)] == [["warning below-band"], [], []]


def test_a_paragraph_cited_for_one_defendant_is_not_anothers():
    sold = "犯贩卖毒品罪，判处有期徒刑八年，并处罚金五千元。"
    case = THEFT | {
        "record": "\n被告人赵某，1980年1月1日出生。",
        "facts": "二被告人共同贩卖海洛因5克。",
        "reasoning": "张某、赵某的行为均已构成贩卖毒品罪。对被告人张某适用《刑法》第三百四十七条第四款；"
        "对被告人赵某适用《刑法》第三百四十七条第三款。",
        "cites": "第五十二条",
        "verdict": f"{sold}\n被告人赵某{sold}",
    }
    judgment = read_judgment(judgment_text(case))
    cases = [Case(judgment, sentence) for sentence in judgment.sentences]
    ceilings = [place(each, each.sentence.charges[0])[0].ceiling.band.max_months for each in cases]
    assert ceilings[0] <= 84 < ceilings[1]


def test_a_fine_that_is_not_checked_among_several_charges_does_not_blame_the_amount():
    verdict = "犯盗窃罪，判处有期徒刑三年，并处罚金五千元；犯赌博罪，判处拘役三个月，决定执行有期徒刑三年。"
    report = report_on(judgment_text(THEFT | {"verdict": verdict, "facts": "窃得现金90000元。"}))
    assert any("仅核查一人一罪" in reason.render("zh") for reason in report.not_run)


def test_statutes_appended_to_a_judgment_are_no_ground():
    appendix = "\n附：第六十七条 犯罪以后自动投案，如实供述自己的罪行的，是自首，可以从轻或者减轻处罚。"
    assert found(report_on(judgment_text(THEFT) + appendix)) == ["error below-band"]


def test_without_the_offences_date_every_version_of_the_law_may_apply():
    case = next(case for case in CASES if case["name"].startswith("从旧：修正案（十一）前非法吸收"))
    judgment = replace(read_judgment(judgment_text(case)), first_offence=None, last_offence=None)
    report = check_sentence(judgment, judgment.sentences[0])
    assert "error above-maximum" not in found(report)
    assert "older-law" in skipped(report)


def test_an_unknown_charge_is_listed_as_not_checked():
    report = report_on(judgment_text(THEFT | {"verdict": "犯某某某某罪，判处有期徒刑二年。"}))
    assert "bands" in skipped(report)


def test_a_reviewers_correction_is_what_is_checked():
    judgment = read_judgment(judgment_text(THEFT))
    sentence = typed_sentence("张某", [("盗窃罪", "4y")], probation="5y", read=judgment.sentences[0])
    assert found(check_sentence(corrected(judgment, [sentence]), sentence)) == ["error probation-term"]


@given(st.sampled_from(CASES), st.lists(st.integers(0, 400), min_size=1, max_size=12))
def test_line_breaks_change_nothing(case, places):
    text = judgment_text(case)
    for at in places:
        if text[at - 1 : at + 1].isalpha():
            text = f"{text[:at]}\n{text[at:]}"
    assert found(report_on(text)) == sorted(case["finds"])


@given(st.sampled_from(CASES), st.integers(0, 400), st.integers(1, 60))
def test_a_damaged_judgment_still_gives_a_report(case, start, length):
    text = judgment_text(case)
    judgment = read_judgment(text[:start] + text[start + length :])
    for sentence in judgment.sentences:
        assert all(finding.message.render("zh") for finding in check_sentence(judgment, sentence).findings)


def test_the_version_is_the_newest_day_in_any_table():
    tables = "".join(file.read_text("utf-8") for file in (RESOURCES / "law").iterdir())
    assert law_version() == max(re.findall(r"\d{4}-\d\d-\d\d", tables))


@pytest.mark.parametrize(
    ("described", "checked"),
    [
        ("38岁", True),
        ("1976年出生", True),
        ("20岁", False),
        ("73岁", False),
        ("1999年3月出生", False),
        ("汉族", False),
    ],
)
def test_a_rough_age_clears_only_someone_far_from_the_limits(described, checked):
    text = judgment_text(THEFT).replace("1975年6月15日出生", described)
    assert ("age" not in skipped(report_on(text))) is checked


def test_a_band_that_only_the_figures_give_is_named_as_unchecked():
    appeal = {
        "first_instance": THEFT["verdict"],
        "reasoning": "张某的行为已构成盗窃罪。",
        "facts": "窃得现金共计15万元。",
    }
    report = report_on(judgment_text(THEFT | appeal))
    assert found(report) == []
    assert any("三年以上十年以下" in reason.render("zh") for reason in report.not_run)
