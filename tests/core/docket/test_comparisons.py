from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from log_support import make_review, sentence_review

from cptp_core.docket.changes import Edit, changes_in, compare_drafts
from cptp_core.docket.listing import docket
from cptp_core.judgment.facts import Factor
from cptp_core.judgment.terms import Duration
from cptp_core.review.codefendants import with_disparities

FACTS = "".join(f"第{n}次于{n * 37}号楼窃得{n * n}元，" for n in range(40))
OTHER_FACTS = "".join(f"某月{n}日在{n * 91}路口骗取{n**3}元；" for n in range(40))


@pytest.mark.parametrize(
    ("first_number", "second_number"), [("1号", "1号"), ("", "1号"), ("", ""), ("刑初××号", "1号")]
)
def test_a_revised_draft_is_linked_and_shows_what_changed(log, first_number, second_number):
    first = log.save(make_review(text=FACTS + "判处三年。", case_number=first_number, severity="error"))
    second = log.save(make_review(text=FACTS + "已退赃，判处二年。", case_number=second_number, months=24))
    assert log.case(second).revises == first
    assert [case.key for case in log.drafts(first)] == [first, second]
    assert [case.key for case in docket(log.cases(), [])] == [second, first]
    changes = changes_in(log, log.case(second))
    assert changes.sentences[0].render("zh") == "甄虚构，盗窃罪：有期徒刑三年 → 有期徒刑二年"
    assert changes.sentences[1].code == "docket.change-finding-gone"
    assert changes.edits == (Edit("判处三年。", "已退赃，判处二年。"),)


def test_other_cases_are_not_taken_for_drafts(log):
    log.save(make_review(text=FACTS, case_number="1号"))
    log.save(make_review(text=OTHER_FACTS, case_number="1号"))
    log.save(make_review(text=FACTS + "另案。", case_number="2号"))
    log.save(make_review(0, sentence_review("贾虚构"), text=FACTS + "他人。", case_number=""))
    assert [case.revises for case in log.cases()] == [None] * 4


@pytest.mark.parametrize("blank", ["刑初××号", "刑初XX号", "刑初000号"])
def test_drafts_that_share_only_a_template_and_its_blank_number_are_not_linked(log, blank):
    for name in ("甄虚构", "贾虚构"):
        log.save(make_review(0, sentence_review(name), text=FACTS + name, case_number=blank))
    assert [case.revises for case in log.cases()] == [None, None]


def test_defendants_and_probation_that_come_and_go_are_told():
    kept = sentence_review()
    suspended = replace(kept, sentence=replace(kept.sentence, probation=Duration(48)))
    before, after = (
        make_review(0, kept, sentence_review("乙")),
        make_review(0, suspended, sentence_review("丙")),
    )
    assert [change.render("zh") for change in compare_drafts(before, after).sentences] == [
        *("删去对乙的判项。", "甄虚构，缓刑：无 → 四年", "新增对丙的判项。")
    ]


@given(st.text("甲乙，。\n", min_size=1), st.text("甲乙，。\n", min_size=1))
def test_edits_account_for_all_that_differs(before, after):
    edits = compare_drafts(make_review(text=before), make_review(text=after)).edits
    before, after = before.replace("\n", ""), after.replace("\n", "")
    assert bool(edits) == (before != after)
    assert len(after) - len(before) == sum(len(edit.after) - len(edit.before) for edit in edits)
    assert all(edit.before in before and edit.after in after for edit in edits)


PRINCIPAL, ACCESSORY = [Factor.PRINCIPAL], [Factor.ACCESSORY]


@pytest.mark.parametrize(
    ("accessory", "principal", "said"),
    [
        ({}, {}, "就盗窃罪，从犯乙被判处有期徒刑四年，重于主犯甲的有期徒刑三年。"),
        ({"yuan": 100}, {}, "重于主犯甲"),
        ({}, {"factors": [*PRINCIPAL, Factor.SURRENDER]}, "可能的原因：主犯有自首情节。"),
        ({"factors": [*ACCESSORY, Factor.RECIDIVISM]}, {}, "从犯有累犯情节"),
        ({"months": 36}, {}, None),
        ({"yuan": 900_000}, {}, None),
        ({"charge": "诈骗罪"}, {}, None),
        ({}, {"factors": ACCESSORY}, None),
        ({"factors": []}, {}, None),
    ],
)
def test_an_accessory_above_a_principal_is_pointed_out(accessory, principal, said):
    first, second = with_disparities(
        [
            sentence_review("甲", **{"factors": PRINCIPAL} | principal),
            sentence_review("乙", **{"factors": ACCESSORY, "months": 48} | accessory),
        ]
    )
    assert first.law.findings == ()
    assert [said in finding.message.render("zh") for finding in second.law.findings] == [True] * bool(said)
