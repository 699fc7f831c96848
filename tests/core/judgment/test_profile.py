"""Every text here is fiction."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cptp_core.judgment.facts import Amount, Factor, Measure, Profile
from cptp_core.judgment.profile import profile_of, with_profile
from cptp_core.judgment.reader import read_case, read_judgment


def profile(facts, charge="盗窃罪", reasoning=None, defendant="路远", charges=()):
    return profile_of(read_case(facts, reasoning, defendant), defendant, charge, charges)


def figures(*arguments, **options):
    return {str(measure): amount.value for measure, amount in profile(*arguments, **options).amounts.items()}


@pytest.mark.parametrize(
    ("facts", "charge", "yuan"),
    [
        ("被告人路远窃得现金300元及手机一部，经鉴定手机价值1200元。后以500元销赃。", "盗窃罪", 1500),
        ("1、2019年被告人路远窃得500元。2、2019年被告人路远窃得500元。", "盗窃罪", 1000),
        ("1、2019年窃得500元。2、2019年窃得700元。被告人路远共计窃得1200元。", "盗窃罪", 1200),
        ("被告人路远盗窃财物共计900元。具体如下：1、2019年窃得400元。2、2019年窃得450元。", "盗窃罪", 900),
        ("被告人路远窃得财物共计价值900元，其中手机价值600元。", "盗窃罪", 900),
        ("被告人路远窃得800元。案发后退赔800元，另赔偿2000元。", "盗窃罪", 800),
        ("被告人路远收受5万元。2020年1月，其交代了收受5万元的事实。", "受贿罪", 50_000),
        ("检察院指控：2019年被告人路远骗取9万元。经审理查明：2019年被告人路远骗取7万元。", "诈骗罪", 70_000),
        ("被告人路远骗取7万元。辩护人辩称诈骗数额应为3万元。", "诈骗罪", 70_000),
        ("被告人路远虚开发票，价税合计117万元，税额17万元。", "虚开增值税专用发票罪", 170_000),
        ("被告人路远透支，欠本金30000元，利息5000元，合计35000元。", "信用卡诈骗罪", 30_000),
        ("被告人路远开设赌场，抽头渔利8000元。", "开设赌场罪", 8000),
        ("被告人路远骗取9万元，扣除案发前归还的2万元，实际骗取7万元。", "诈骗罪", 70_000),
        (
            "被告人路远收受现金共计5万元、购物卡共计1万元，具体如下：1、2019年收受2万元。2、2020年收受2万元。",
            "受贿罪",
            60_000,
        ),
    ],
)
def test_the_amount_of_the_offence(facts, charge, yuan):
    assert figures(facts, charge)["money"] == yuan


def test_the_court_s_own_figure_stands():
    reasoning = "被告人路远盗窃财物价值{}，其行为已构成盗窃罪。"
    facts = "被告人路远窃得财物价值62400元。"
    assert figures(facts, reasoning=reasoning.format("50000元")) == {"money": 50_000}
    assert figures(facts, reasoning=reasoning.format("6万余元")) == {"money": 62_400}


def test_a_defence_speech_ends_where_the_reasoning_begins():
    facts = "被告人路远窃得财物价值62400元。辩护人提出其系初犯。"
    reasoning = "被告人路远盗窃财物价值50000元，其行为已构成盗窃罪。"
    assert figures(facts, reasoning=reasoning) == {"money": 50_000}


def test_a_figure_that_the_court_settles_after_convicting_stands():
    reasoning = "被告人路远的行为已构成诈骗罪。案发前已归还的部分不计入，诈骗数额应认定为7万元。"
    assert figures("被告人路远骗取9万元。", "诈骗罪", reasoning) == {"money": 70_000}


@pytest.mark.parametrize(("told", "yuan"), [("384万元", 3_840_000), ("420万元", 3_800_000)])
def test_a_rough_figure_is_refined_only_within_its_precision(told, yuan):
    reasoning = "被告人路远收受380余万元，其行为已构成受贿罪。"
    assert figures(f"被告人路远收受{told}。", "受贿罪", reasoning) == {"money": yuan}


def test_a_figure_that_is_not_the_court_s_says_so():
    stated, summed, paid = (
        profile(facts, "诈骗罪").amounts[Measure.MONEY]
        for facts in (
            "被告人路远骗取900元。",
            "被告人路远骗得400元、骗得500元。",
            "被害人向被告人路远转账900元。",
        )
    )
    assert [(a.value, a.summed, a.inferred) for a in (stated, summed, paid)] == [
        (900, False, False),
        (900, True, False),
        (900, False, True),
    ]


def test_a_measure_that_does_not_bear_on_the_charge_is_left_out():
    assert figures("被告人路远砸毁价值900元的手机，致钱某轻伤。", "故意伤害罪") == {"minor-injuries": 1}


def test_each_charge_has_its_own():
    facts = "2019年1月，被告人路远窃得手机一部。经鉴定，价值1500元。2019年2月，被告人路远骗取6000元。"
    charges = ("盗窃罪", "诈骗罪")
    assert [figures(facts, charge, charges=charges)["money"] for charge in charges] == [1500, 6000]


def test_charges_told_in_the_same_words_go_by_their_headings():
    facts = "一、贪污罪。2019年被告人路远侵吞5万元。二、职务侵占罪。2020年被告人路远侵吞8万元。"
    charges = ("贪污罪", "职务侵占罪")
    assert [figures(facts, charge, charges=charges)["money"] for charge in charges] == [50_000, 80_000]


def test_each_defendant_has_their_own():
    facts = "1、2019年被告人路远、被告人江帆窃得1000元。2、2019年被告人江帆窃得3000元。"
    assert figures(facts)["money"] == 1000
    assert figures(facts, defendant="江帆")["money"] == 4000


@pytest.mark.parametrize(
    ("facts", "drugs"),
    [
        ("被告人路远贩卖冰毒0.5克，当场查获该冰毒0.5克，另在其住处查获冰毒2克。", [(2.5, "甲基苯丙胺")]),
        ("钱某向被告人路远购买冰毒1克，民警当场查获冰毒0.62克。", [(0.62, "甲基苯丙胺")]),
        ("被告人路远卖给钱某冰毒0.1克，又被查获冰毒两包，共重2克。", [(2.1, "甲基苯丙胺")]),
        ("被告人路远运输吗啡100克，折抵海洛因50克。", [(100, "吗啡")]),
        ("被告人路远贩卖氯胺酮30克、海洛因2克。", [(2, "海洛因"), (30, "氯胺酮")]),
        ("被告人路远贩卖冰毒1克。其协助民警抓获贩卖冰毒50克的钱某。", [(1, "甲基苯丙胺")]),
        ("被告人路远购进冰毒10克。后卖给钱某冰毒2克。民警在其住处查获冰毒7克。", [(9, "甲基苯丙胺")]),
        ("被告人路远贩卖海洛因0.l克。", [(0.1, "海洛因")]),
    ],
)
def test_drugs_by_kind(facts, drugs):
    found = profile(facts, "走私、贩卖、运输、制造毒品罪")
    assert [(a.value, a.detail) for a in (found.amounts[Measure.DRUG], *found.other_drugs)] == drugs


@pytest.mark.parametrize(
    ("facts", "charge", "expected"),
    [
        (
            "呼气酒精含量为95mg/100ml。经鉴定，血液乙醇含量为110mg/100ml。",
            "危险驾驶罪",
            {"blood-alcohol": 110},
        ),
        ("被告人路远驾车致二人死亡、一人重伤。", "交通肇事罪", {"deaths": 2, "serious-injuries": 1}),
        ("致钱某、孙某当场死亡。经鉴定，钱某系颅脑损伤死亡。", "交通肇事罪", {"deaths": 2}),
        ("被告人路远负主要责任致钱某不治身亡。", "交通肇事罪", {"deaths": 1}),
        ("钱某头部损伤为重伤二级，手部损伤为轻伤一级。", "故意伤害罪", {"serious-injuries": 1}),
        ("钱某的损伤为轻伤，被告人路远的损伤为轻微伤。", "故意伤害罪", {"minor-injuries": 1}),
        ("经鉴定，钱某等五人所受损伤均为轻伤。", "故意伤害罪", {"minor-injuries": 5}),
        ("钱某的损伤为轻伤，孙某未构成轻微伤。", "故意伤害罪", {"minor-injuries": 1}),
        ("被告人路远先后三次向钱某出售毒品。", "走私、贩卖、运输、制造毒品罪", {"times": 3}),
        ("1、2019年被告人路远抢走挎包。2、2019年被告人路远抢走手机。", "抢劫罪", {"times": 2}),
        ("1、2019年被告人路远先后两次抢走挎包并抢劫。2、2019年被告人路远抢走手机。", "抢劫罪", {"times": 3}),
        ("被告人路远多次容留他人吸毒，先后三十余次容留钱某。", "容留他人吸毒罪", {"times": 30}),
        ("被告人路远非法持有枪支两支。", "非法持有、私藏枪支、弹药罪", {"quantity": 2}),
        ("被告人路远占用林地2公顷，其中防护林地9亩。", "非法占用农用地罪", {"quantity": 30}),
        ("被告人路远滥伐杨树40株，立木蓄积21.5立方米。", "滥伐林木罪", {"quantity": 21.5}),
        ("被告人路远种植罂粟620株。", "非法种植毒品原植物罪", {"quantity": 620}),
        ("被告人路远占用林地12。5亩。", "非法占用农用地罪", {"quantity": 12.5}),
        ("被告人路远曾被多次判刑。被告人路远抢走挎包。", "抢劫罪", {}),
        ("被告人路远先后三次，在其住处容留钱某吸毒。", "容留他人吸毒罪", {"times": 3}),
        ("钱某的损伤为轻伤，同案人孙某的损伤为轻微伤。", "故意伤害罪", {"minor-injuries": 1}),
    ],
)
def test_other_measures(facts, charge, expected):
    assert figures(facts, charge) == expected


JUDGMENT = """某某市某某区人民法院
刑事判决书
（2020）某0101刑初1号
公诉机关某某区人民检察院。
被告人{name}，男，1990年1月1日出生。2012年因犯盗窃罪被判处有期徒刑一年。
本院依法公开开庭审理了本案。现已审理终结。
经审理查明：2019年5月，被告人{name}窃得手机一部，价值4200元{band}。案发后，被告人{name}已退赃。{proposal}
本院认为，被告人{name}秘密窃取他人财物{band}，其行为已构成盗窃罪。其如实供述罪行，可以从轻处罚。判决如下：
被告人{name}犯盗窃罪，判处{verdict}。
如不服本判决，可以上诉。"""


@given(
    name=st.sampled_from(["路远", "钱某某", "欧阳建国", "孙某1", "李*甲"]),
    band=st.sampled_from(["", "，数额较大", "，且属数额特别巨大", "，情节严重"]),
    proposal=st.sampled_from(
        ["", "公诉机关建议判处有期徒刑三年，并处罚金50000元。", "辩护人请求判处拘役，适用缓刑。"]
    ),
    verdict=st.sampled_from(
        ["拘役三个月", "有期徒刑九年，并处罚金90000元。责令退赔被害人损失80000元。系累犯"]
    ),
)
def test_names_bands_proposals_and_the_verdict_change_nothing(name, band, proposal, verdict):
    judgment = read_judgment(JUDGMENT.format(name=name, band=band, proposal=proposal, verdict=verdict))
    found = profile_of(judgment, name, "盗窃罪")
    assert {measure: amount.value for measure, amount in found.amounts.items()} == {Measure.MONEY: 4200}
    assert found.factors == {Factor.RESTITUTION, Factor.CONFESSION, Factor.PRIOR_RECORD}


@given(st.lists(st.integers(100, 99_999), min_size=1, max_size=8), st.booleans())
def test_numbered_thefts_add_up_with_or_without_their_total(sums, totalled):
    facts = "".join(f"{n}、2019年{n}月，被告人路远窃得{yuan}元。" for n, yuan in enumerate(sums, 1))
    facts += f"综上，被告人路远共计窃得{sum(sums)}元。" * totalled
    assert figures(facts)["money"] == sum(sums)


def test_a_reviewer_s_profile_replaces_the_one_read():
    judgment = read_case("被告人路远窃得900元。", None, "路远")
    amounts = {Measure.MONEY: Amount(Measure.MONEY, 9000)}
    for factors in ({Factor.MERIT}, {Factor.SURRENDER, Factor.CONFESSION}):
        judgment = with_profile(judgment, "路远", "盗窃罪", Profile(amounts, frozenset(factors)))
    assert profile_of(judgment, "路远", "盗窃罪") == Profile(
        amounts, frozenset({Factor.SURRENDER}), corrected=True
    )
    assert not profile_of(judgment, "路远", "诈骗罪").corrected


def test_the_story_goes_on_after_the_exhibits_of_its_first_offence():
    facts = (
        "经审理查明：一、2019年3月，被告人路远窃得现金800元。上述事实，有下列证据证实：1、扣押清单。"
        "二、被告人路远多次趁同事外出之机进入更衣室，窃得衣柜里的现金共计1500元。"
    )
    assert figures(facts)["money"] == 2300


def test_the_exhibits_begin_at_their_first_word():
    facts = "2019年3月，被告人路远窃得现金800元。上述事实，有扣押清单证实被告人路远窃得现金801元。"
    assert figures(facts)["money"] == 800


@pytest.mark.parametrize(("whose", "found"), [("孙某", None), ("被害人", None), ("路远", 150), ("其", 150)])
def test_a_victim_s_blood_alcohol_is_not_the_defendant_s(whose, found):
    facts = f"被告人路远驾车撞倒被害人孙某。经检验，{whose}血液中的酒精含量为150mg/100ml。"
    assert figures(facts, "交通肇事罪").get("blood-alcohol") == found


def test_an_export_s_stand_in_for_quotation_marks_joins_no_figure():
    assert figures("被告人路远收受01lydyh01感谢费01lydyh015000元。", "受贿罪")["money"] == 5000


def test_a_lower_court_s_reasoning_adds_nothing_to_its_story():
    facts = (
        "原判认定，2019年3月，被告人路远卖给孙某冰毒1.2克。2019年4月，被告人路远卖给吴某冰毒2.3克。"
        "原审法院认为，被告人路远两次贩卖冰毒。其所售的0.7克冰毒已被吸食。"
    )
    assert figures(facts, "贩卖毒品罪")["drug"] == 3.5


def test_sales_told_from_the_buyer_s_side_are_counted():
    facts = "".join(f"{n}、2019年{n}月，孙某从被告人路远手中购买了100元的冰毒。" for n in range(1, 6))
    assert figures("被告人路远多次贩卖毒品。" + facts, "贩卖毒品罪")["times"] == 5


def test_another_s_offence_lends_no_count():
    facts = "1、2019年3月，被告人路远、被告人江帆窃得800元。2、2019年被告人江帆多次容留孙某吸毒。"
    assert figures(facts) == {"money": 800}


def test_victims_counted_together_each_have_the_harm():
    facts = "被告人路远随意殴打他人。经鉴定，三被害人伤势均为轻微伤。"
    assert figures(facts, "寻衅滋事罪")["slight-injuries"] == 3
