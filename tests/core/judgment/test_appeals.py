"""Appeals are read on the sentence that stands. All are fiction."""

import pytest
from judgment_support import FACTS, in_short, on_appeal, unread

from cptp_core.judgment.model import Kind, Outcome
from cptp_core.judgment.reader import read_judgment

BELOW = (
    "一、被告人周山犯盗窃罪，判处有期徒刑三年，并处罚金一万元。"
    "二、被告人吴林犯盗窃罪，判处有期徒刑二年。三、责令退赔。"
)
CASE = "示例市南屏区人民法院（2018）示0101刑初12号刑事判决"
AS_BELOW = "周山 盗窃罪36 =36; 吴林 盗窃罪24 =24"
REDUCED = "周山 盗窃罪30 =30; 吴林 盗窃罪24 =24"
ANEW = "上诉人周山犯盗窃罪，判处有期徒刑二年六个月。"


def appeal(ruling, below=BELOW, names=("周山", "吴林"), **parts):
    return read_judgment(on_appeal(below, ruling.format(case=CASE, anew=ANEW), names, **parts))


@pytest.mark.parametrize(
    ("ruling", "expected", "outcome"),
    [
        ("驳回上诉，维持原判。", AS_BELOW, Outcome.UPHELD),
        ("准许上诉人周山撤回上诉。{case}自本裁定送达之日起发生法律效力。", AS_BELOW, Outcome.UPHELD),
        (
            "一、维持{case}第一、二项；二、撤销{case}第三项，即责令退赔；三、继续追缴赃款。",
            AS_BELOW,
            Outcome.UPHELD,
        ),
        ("一、维持{case}第二、三项；二、撤销{case}第一项；三、{anew}", REDUCED, Outcome.CHANGED),
        ("维持{case}的定罪部分，撤销对上诉人周山的量刑部分；{anew}", REDUCED, Outcome.CHANGED),
        (
            "一、维持{case}第二项，即：二、被告人吴林犯盗窃罪，判处有期徒刑二年。"
            "二、撤销{case}第一项，即“被告人周山犯盗窃罪，判处有期徒刑三年，并处罚金一万元。”三、{anew}",
            REDUCED,
            Outcome.CHANGED,
        ),
        (
            "一、撤销{case}第一项。即被告人周山犯盗窃罪，判处有期徒刑三年。二、被告人周山犯盗窃罪，判处有期徒刑二年六个月。",
            REDUCED,
            Outcome.CHANGED,
        ),
        ("一、撤销{case}第一项的量刑部分；二、改判上诉人周山有期徒刑二年六个月。", REDUCED, Outcome.CHANGED),
        ("一、撤销{case}第一项；二、上诉人周山无罪。", "吴林 盗窃罪24 =24", Outcome.CHANGED),
        ("一、撤销{case}；二、发回示例市南屏区人民法院重新审判。", "", Outcome.REMANDED),
        ("撤销原判，发回重审。", "", Outcome.REMANDED),
        ("一、撤销{case}的附带民事部分；二、附带民事部分发回重新审判。", AS_BELOW, Outcome.UPHELD),
    ],
)
def test_the_sentence_that_stands(ruling, expected, outcome):
    judgment = appeal(ruling)
    assert (judgment.kind, in_short(judgment.sentences), unread(judgment)) == (
        Kind.SECOND_INSTANCE,
        expected,
        [],
    )
    assert (in_short(judgment.appeal.first_instance), judgment.appeal.outcome) == (AS_BELOW, outcome)
    assert (judgment.appeal.appellants, judgment.appeal.protested) == (("周山",), False)


@pytest.mark.parametrize(
    "others", ["，与原判诈骗罪判处的有期徒刑一年并罚", "；犯诈骗罪，判处有期徒刑一年", ""]
)
def test_a_charge_that_is_upheld_joins_the_one_that_is_changed(others):
    judgment = appeal(
        "一、维持{case}对诈骗罪的定罪量刑；二、撤销对盗窃罪的量刑部分；"
        f"三、上诉人周山犯盗窃罪，判处有期徒刑二年{others}，决定执行有期徒刑二年六个月。",
        "被告人周山犯盗窃罪，判处有期徒刑三年；犯诈骗罪，判处有期徒刑一年；决定执行有期徒刑三年六个月。",
        ["周山"],
    )
    assert (in_short(judgment.sentences), unread(judgment)) == ("周山 盗窃罪24 诈骗罪12 =30", [])


@pytest.mark.parametrize(
    "ruling",
    [
        "撤销{case}对上诉人周山的量刑部分。",
        "撤销{case}第一项。",
        "一、撤销{case}对上诉人周山的罚金部分；二、改为一半。",
        "变更{case}对上诉人周山的罚金一万元为五千元。",
        "撤销{case}的罚金部分。",
        "撤销{case}对上诉人周山以扣押款抵缴罚金的部分。",
        "一、维持{case}的定罪量刑；二、并处罚金五千元。",
        "撤销{case}第一项，即对上诉人周山判处有期徒刑三年，缓刑四年。",
        "原判对上诉人周山的刑期减为二年。",
    ],
)
def test_a_change_that_is_not_understood_never_passes_for_the_sentence_below(ruling):
    assert all(sentence.unread for sentence in appeal(ruling).sentences if sentence.defendant == "周山")


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ("一、撤销{case}对上诉人周山的罚金部分；二、对上诉人周山并处罚金五千元。", (5000, False, 12, 48)),
        ("一、撤销{case}对周山的罚金部分；二、改判上诉人周山罚金五千元（已缴纳）。", (5000, False, 12, 48)),
        ("一、维持{case}的主刑部分；二、撤销对周山的附加刑部分。", (None, False, None, 48)),
        ("撤销{case}对周山的附加刑部分，即剥夺政治权利一年。", (10000, False, None, 48)),
        ("一、撤销{case}对周山的罚金刑；二、上诉人周山并处没收个人财产一万元。", (None, True, 12, 48)),
        ("一、维持{case}的定罪量刑；二、撤销对周山宣告缓刑的部分。", (10000, False, 12, None)),
        ("一、维持{case}的定罪量刑；二、对上诉人周山宣告缓刑三年。", (10000, False, 12, 36)),
    ],
)
def test_a_side_penalty_changes_alone(ruling, expected):
    judgment = appeal(ruling, BELOW.replace("，并处", "，缓刑四年，剥夺政治权利一年，并处"))
    changed, other = judgment.sentences
    side = changed.supplements
    lengths = (length and length.months for length in (side.rights_lost, changed.probation))
    assert (side.fine, side.confiscation, *lengths) == expected
    assert (changed.total.length.months, changed.charges[0].supplements) == (36, side)
    assert (other, unread(judgment)) == (judgment.appeal.first_instance[1], [])
    assert judgment.appeal.outcome is Outcome.CHANGED


def test_a_court_that_corrects_one_episode_leaves_the_others_standing():
    found = "经审理查明，对第一起事实予以认定，第二起更正为：2018年4月7日，上诉人周山窃得手机一部。"
    assert str(appeal("驳回上诉，维持原判。", found=found).first_offence) == "2018-03-05"


def test_the_facts_are_the_account_that_stands_and_hold_no_sentence():
    upheld = appeal(
        "驳回上诉，维持原判。", found="二审查明的事实与原判一致。另查明，周山检举他人，经查证属实。"
    )
    assert upheld.sections.facts.of(upheld.text) == f"原判认定：{FACTS}"
    assert upheld.appeal.new_facts.of(upheld.text) == "另查明，周山检举他人，经查证属实。"

    retold = "经审理查明：2018年3月7日，上诉人周山窃得手机一部，价值人民币2100元。"
    changed = appeal("一、撤销{case}第一项；二、{anew}", found=retold)
    assert changed.sections.facts.of(changed.text) == retold
    assert str(changed.first_offence) == "2018-03-07"


def test_a_protest_is_told_from_an_appeal():
    text = on_appeal(BELOW, "驳回抗诉，维持原判。", ("周山", "吴林"))
    text = text.replace("原公诉机关", "抗诉机关（原公诉机关）").replace("上诉人（原审被告人）", "原审被告人")
    judgment = read_judgment(text.replace("原审被告人周山不服，提出上诉", "检察机关提出抗诉"))
    assert (judgment.appeal.appellants, judgment.appeal.protested) == ((), True)


def test_an_appeal_that_is_not_yet_decided_leaves_no_sentence():
    judgment = appeal("")
    assert (judgment.sentences, in_short(judgment.appeal.first_instance)) == ((), AS_BELOW)


@pytest.mark.parametrize(
    "earlier",
    ["撤销{old}的缓刑部分，执行有期徒刑一年", "犯抢夺罪，判处有期徒刑一年", "与前罪判处的有期徒刑一年并罚"],
)
def test_an_earlier_case_stays_apart_on_appeal(earlier):
    old = "示例县人民法院刑事判决对被告人周山犯抢夺罪，判处有期徒刑一年，缓刑二年"
    judgment = appeal(
        f"一、撤销{{case}}第二项；二、上诉人周山犯盗窃罪，判处有期徒刑二年；{earlier.format(old=old)}，"
        "决定执行有期徒刑二年六个月。",
        f"一、撤销{old}的缓刑部分。二、被告人周山犯盗窃罪，判处有期徒刑三年，决定执行有期徒刑三年六个月。",
        ["周山"],
    )
    assert in_short(judgment.sentences).replace("抢夺罪", "") == "周山 盗窃罪24 +12 =30"
    assert (judgment.sentences[0].probation_revoked, unread(judgment)) == (True, [])


def test_no_new_evidence_is_no_new_fact():
    found = "二审查明的事实与原判一致。二审期间，上诉人未提交新的证据。"
    assert appeal("驳回上诉，维持原判。", found=found).appeal.new_facts is None
