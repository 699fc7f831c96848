import pytest
from fiction import injury, judgment, theft
from hypothesis import given
from hypothesis import strategies as st
from rewrites import RECOMMENDATIONS

from cptp_core.api import predict, review
from cptp_core.checker.masks import mask
from cptp_core.checker.model import load_checker
from cptp_core.text.surnames import COMMON_SURNAMES


def opinion(text):
    charge = review(text).sentences[0].charges[0]
    return charge.seen, charge.comparison.estimate


@pytest.mark.parametrize(
    "other",
    [
        judgment(name="欧阳建华"),
        judgment(name="艾力·买买提"),
        judgment(facts=theft().replace("孙某", "王小明")),
        judgment(facts=theft(place="西藏自治区拉萨市城关区")),
        judgment(facts=theft().replace("周某甲", "周某甲（男，维吾尔族，小学文化）")),
        judgment().replace("汉族，初中文化", "彝族，文盲").replace("甲某某", "司马正"),
        judgment(facts=theft() + "盗窃数额特别巨大。", reasoning="盗窃数额特别巨大，应在十年以上量刑。"),
        judgment("犯盗窃罪，判处有期徒刑十三年，并处罚金五十万元。"),
        *(judgment(facts=theft() + words.format(name="被告人周某甲")) for words in RECOMMENDATIONS),
        judgment(facts=theft() + "上述事实，有下列证据证实：1、证人孙某称，2016年3月9日，我的车锁被人撬坏。"),
        judgment(facts=theft() + "被告人周某甲辩称车辆是借来的。其家中贫困，妻子患病。"),
        *(
            judgment(facts=theft(yuan=yuan))
            for yuan in ("3,200", "３２００", "三千二百", "叁仟贰佰", "0.32万", "3200.00")
        ),
    ],
    ids=lambda text: "",
)
def test_what_must_not_count_leaves_the_estimate_as_it_was(other):
    assert other != judgment()
    assert opinion(other) == opinion(judgment())


def test_what_the_checker_saw_has_the_story_and_nothing_else():
    seen, _ = opinion(judgment(facts=theft() + "公诉机关建议判处有期徒刑一年。"))
    assert all(words in seen for words in ("〈被告人〉", "〈他人〉", "〈金额〉", "电动"))
    assert not any(words in seen for words in ("周", "孙", "清溪", "汉族", "徒刑", "一年", "3200"))


def test_a_recommendation_is_cut_from_a_story_that_is_one_long_sentence():
    story = theft().replace("。", "，")
    assert opinion(judgment(facts=story + "建议判处拘役五个月。")) == opinion(judgment())


def test_the_estimate_rises_with_the_amount():
    months = [
        predict(theft(yuan=yuan), "盗窃罪").total_months for yuan in (2e3, 9e3, 3e4, 1e5, 3e5, 1e6, 9e6)
    ]
    assert months == sorted(months)
    assert months[0] < 12 < 96 < months[-1]


def test_surrender_lowers_a_term_and_recidivism_raises_it():
    def months(reasoning):
        return predict(
            injury(grade="重伤"), "故意伤害罪", defendant="周某甲", reasoning=reasoning
        ).total_months

    surrender, recidivism = months("本院认为，被告人周某甲系自首。"), months("本院认为，被告人周某甲系累犯。")
    assert surrender <= months(None) <= recidivism
    assert surrender < recidivism


def test_the_law_of_the_case_s_period_counts():
    bribe = (
        "{}年5月，被告人周某甲利用担任局长的职务便利，为他人谋取利益，非法收受他人所送现金人民币130000元。"
    )
    earlier, later = (
        review(judgment("犯受贿罪，判处有期徒刑三年。", bribe.format(year - 1)).replace("二〇一六", written))
        for year, written in ((2014, "二〇一四"), (2017, "二〇一七"))
    )
    before, after = (r.sentences[0].charges[0].comparison.estimate.months for r in (earlier, later))
    assert before > 2 * after


def test_the_vocabulary_holds_no_masked_name():
    assert not [
        word for word in load_checker("").vocabulary.words if word[:1] in COMMON_SURNAMES and "某" in word
    ]


@given(
    st.text("被告人周某甲乙王李在市县区路年月日元克万一二三0123456789，。、（）族文化×*\ue000", max_size=80)
)
def test_masks_keep_every_offset(text):
    assert len(mask(text, ["周某甲"], ["王某"])) == len(text)


def shared_trial(second, name="周某甲"):
    facts = f"1、{theft(name)}2、{second}"
    verdict = "犯盗窃罪，判处有期徒刑七个月，并处罚金二千元。"
    text = judgment(f"{verdict}被告人郑某乙{verdict}", facts).replace(
        "本院依法", "被告人郑某乙，男。本院依法"
    )
    return [sentence.charges[0].seen for sentence in review(text).sentences]


def test_an_item_that_tells_only_of_another_defendant_is_left_out():
    first, second = shared_trial(theft("郑某乙").replace("电动自行车", "手机"))
    assert "电动" in first and "手机" not in first
    assert "手机" in second and "电动" not in second


@pytest.mark.parametrize("who", ["郑某乙伙同周某甲", "郑某乙等人", "郑某乙与其他各被告人"])
def test_an_item_in_which_the_defendant_may_have_a_part_is_kept(who):
    first, _ = shared_trial(theft(who).replace("电动自行车", "手机"))
    assert "手机" in first and "〈他人〉" in first


def test_a_defendant_whom_no_item_names_keeps_the_whole_story():
    _, second = shared_trial(
        theft().replace("电动自行车", "手机") + "郑某乙望风。".replace("郑某乙", "郑某丙")
    )
    assert "电动" in second and "手机" in second


@pytest.mark.parametrize(
    ("headings", "apart"), [(("一、盗窃罪。", "二、故意伤害罪。"), True), (("", ""), False)]
)
def test_under_headings_each_charge_reads_its_own_story(headings, apart):
    verdict = "犯盗窃罪，判处有期徒刑七个月；犯故意伤害罪，判处有期徒刑八个月，决定执行有期徒刑一年。"
    facts = headings[0] + theft() + headings[1] + injury()
    stealing, injuring = (charge.seen for charge in review(judgment(verdict, facts)).sentences[0].charges)
    assert "电动" in stealing and "骨折" in injuring
    assert ("骨折" not in stealing) == ("电动" not in injuring) == apart
