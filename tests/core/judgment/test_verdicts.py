"""Verdicts in the ways that judges word them. All are fiction."""

from datetime import date

import pytest
from judgment_support import heading, in_short, read, unread

from cptp_core.judgment.charges import official_names
from cptp_core.judgment.model import Supplements
from cptp_core.judgment.terms import Duration, Penalty, Term

STEALS = "被告人周山犯盗窃罪，"
EARLIER = "示例县人民法院（2016）示0102刑初7号刑事判决"
TWO = ("周山", "吴林")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("判处有期徒刑三年六个月。", "42 =42"),
        ("判处有期徒刑3年零6个月", "42 =42"),
        ("判处有期徒刑叁年又陆个月；", "42 =42"),
        ("判处有期徒刑两年半。", "30 =30"),
        ("判处有期徒刑六月。", "6 =6"),
        ("判处有期徒刑十年零十五天。", "120.5 =120.5"),
        ("判处拘役一个月十五日。", "1.5 =1.5"),
        ("判处拘役四十五天。", "1.5 =1.5"),
        ("判处三年有期徒刑。", "36 =36"),
        ("处有期徒刑一年。", "12 =12"),
        ("依法判处其有期徒刑一年。", "12 =12"),
        ("系累犯，从重判处有期徒刑一年。", "12 =12"),
        ("从轻处罚，判处有期徒刑一年。", "12 =12"),
        ("判处：有期徒刑一年。", "12 =12"),
        ("判处判处有期徒刑有期徒刑一年。", "12 =12"),
        ("有期徒刑一年。", "12 =12"),
        ("判处罚金一千元，拘役三个月。", "3 =3"),
        ("判处无期徒刑，剥夺政治权利终身。", "life =life"),
        ("判处死刑，缓期二年执行，限制减刑。", "death =death"),
        ("判处死刑，缓期二年执行。对被告人周山限制减刑。", "death =death"),
        ("判处管制一年。（管制的刑期从判决执行之日起计算，羁押一日折抵管制二日。）", "0 =0"),
        ("判处死刑，剥夺政治权利终身，缓期二年执行。", "death =death"),
        ("单处罚金人民币二千元。", "0 =0"),
        ("免予刑事处罚。", "0 =0"),
        ("判处免于刑事处罚。", "0 =0"),
        ("判处有期徒刑一年，缓刑二年。", "12 =12/24"),
        ("判处有期徒刑一年缓刑一年六个月", "12 =12/18"),
        ("判处有期徒刑一年，宣告缓刑，缓刑考验期限为二年。", "12 =12/24"),
        ("判处有期徒刑一年，适用缓刑，考验期二年。", "12 =12/24"),
        ("判处有期徒刑一年，缓期二年执行。", "12 =12/24"),
        ("判处有期徒刑一年（缓刑二年）。", "12 =12/24"),
        ("判处有期徒刑一年，并处罚金一千元。宣告缓刑二年。", "12 =12/24"),
        ("判处有期徒刑一年。\n二、对被告人周山宣告缓刑二年。", "12 =12/24"),
        ("判处有期徒刑一年，缓刑二年。禁止被告人周山在六个月内进入网吧。", "12 =12/24"),
        ("判处有期徒刑一年，缓刑二年（缓刑考验期二年，自判决确定之日起计算）。", "12 =12/24"),
        ("判处有期徒刑一年。禁止被告人周山自刑罚执行完毕之日起三年内从事保安工作。", "12 =12"),
        ("判处有期徒刑一年\n二、责令退赔三千元。", "12 =12"),
        ("判处有期徒刑一年\n2、扣押的管制刀具一把予以没收。", "12 =12"),
        ("判处有期徒刑一年，驱逐出境。", "12 =12"),
        ("判处有期徒刑一年（已执行有期徒刑三个月）。", "12 =12"),
    ],
)
def test_one_charge(words, expected):
    judgment = read(STEALS + words)
    assert (in_short(judgment.sentences), unread(judgment)) == (f"周山 盗窃罪{expected}", [])


@pytest.mark.parametrize(
    "verdict",
    [
        "被告人周山犯盗窃罪判处有期徒刑一年",
        "被告人周山犯盗窃罪。判处有期徒刑一年。",
        "被告人周山，犯盗窃罪、判处有期徒刑一年。",
        "被告人：周山犯有盗窃罪，判处有期徒刑一年。",
        "被告人周山（曾用名周小山）犯盗窃罪（未遂），判处有期徒刑一年。",
        "被告人周山的行为已构成盗窃罪，判处有期徒刑一年。",
        "被告人周山因犯盗窃罪，判处有期徒刑一年。",
        "被告人周山因犯盗窃罪被判处有期徒刑一年。",
        "被告人周山盗窃罪，判处有期徒刑一年。",
        "周山犯盗窃罪，判处有期徒刑一年。",
        "被告周山犯盗窃罪，判处有期徒刑一年。",
        "被告人犯盗窃罪，判处有期徒刑一年。",
        "以盗窃罪判处被告人周山有期徒刑一年。",
        "对被告人周山以盗窃罪判处有期徒刑一年。",
        "被告人周山犯盗窃罪，判处被告人周山有期徒刑一年。",
        "（一）被告人周山犯“盗窃罪”，判处有期徒刑一年。",
        "1.被告人周山犯盗窃罪，判处有期徒刑一年。",
    ],
)
def test_ways_to_name_the_defendant_and_the_charge(verdict):
    judgment = read(verdict)
    assert (in_short(judgment.sentences), unread(judgment), judgment.slips) == ("周山 盗窃罪12 =12", [], ())


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("；犯诈骗罪，判处有期徒刑二年；决定执行有期徒刑二年六个月。", "诈骗罪24 =30"),
        ("，犯诈骗罪判处有期徒刑二年，总和刑期有期徒刑三年，合并执行有期徒刑二年六个月。", "诈骗罪24 =30"),
        (
            "。被告人周山犯诈骗罪，判处有期徒刑二年。两罪并罚，执行有期徒刑二年六个月，缓刑三年。",
            "诈骗罪24 =30/36",
        ),
        (
            "；\n二、被告人周山犯诈骗罪，判处有期徒刑二年；\n三、对被告人周山决定执行有期徒刑二年六个月。",
            "诈骗罪24 =30",
        ),
        ("，缓刑二年；犯诈骗罪，判处有期徒刑二年；决定执行有期徒刑二年六个月。", "诈骗罪24 =30"),
        ("；又犯诈骗罪，判处有期徒刑一年；数罪并罚，决定执行一年八个月。", "诈骗罪12 =20"),
        ("；现犯诈骗罪，判处有期徒刑一年；合计有期徒刑二年，决定执行有期徒刑一年八个月。", "诈骗罪12 =20"),
        ("；诈骗罪，判处拘役三个月；决定对其执行有期徒刑一年。", "诈骗罪3 =12"),
        ("；犯诈骗罪，免予刑事处罚。", "诈骗罪0 =12"),
        ("；犯故意杀人罪，判处死刑；决定执行死刑，剥夺政治权利终身。", "故意杀人罪death =death"),
        (
            "；犯掩饰，隐瞒犯罪所得罪，判处有期徒刑一年；决定执行有期徒刑一年六个月。",
            "掩饰，隐瞒犯罪所得罪12 =18",
        ),
        (
            "；犯拒不执行判决、裁定罪，判处有期徒刑一年；决定执行有期徒刑一年六个月。",
            "拒不执行判决、裁定罪12 =18",
        ),
        ("；犯帮助犯罪分子逃避处罚罪，判处拘役三个月；决定执行有期徒刑一年。", "帮助犯罪分子逃避处罚罪3 =12"),
        ("；犯侵犯公民个人信息罪，判处拘役三个月；决定执行有期徒刑一年。", "侵犯公民个人信息罪3 =12"),
        (
            "；犯以危险方法危害公共安全罪，判处有期徒刑三年；决定执行有期徒刑三年六个月。",
            "以危险方法危害公共安全罪36 =42",
        ),
    ],
)
def test_several_charges(words, expected):
    judgment = read(f"{STEALS}判处有期徒刑一年{words}")
    assert (in_short(judgment.sentences), unread(judgment)) == (f"周山 盗窃罪12 {expected}", [])


def test_every_official_charge_is_read_by_its_name():
    verdict = "被告人周山" + "".join(f"犯{name}，判处有期徒刑一年；" for name in official_names())
    judgment = read(verdict + "决定执行有期徒刑二十年。")
    assert [charge.name for charge in judgment.sentences[0].charges] == list(official_names())
    assert unread(judgment) == []


@pytest.mark.parametrize(
    ("verdict", "carried", "revoked"),
    [
        ("{own}；与前罪判处的有期徒刑二年并罚，{total}", "+24", False),
        ("{own}，连同原犯抢夺罪判处的有期徒刑二年，{total}", "+抢夺罪24", False),
        ("{own}。与{earlier}对被告人周山犯抢夺罪判处的有期徒刑二年并罚，{total}", "+抢夺罪24", False),
        ("{own}，因犯抢夺罪被判处有期徒刑二年，{total}", "+抢夺罪24", False),
        ("{own}，加上前罪尚未执行完毕的有期徒刑二年，总和刑期三年，{total}", "+24", False),
        ("被告人周山原犯抢夺罪，判处有期徒刑二年；现犯盗窃罪，判处有期徒刑一年；{total}", "+抢夺罪24", False),
        ("一、撤销{earlier}对被告人周山宣告的缓刑。二、{own}，与原判有期徒刑二年并罚，{total}", "+24", True),
        ("撤销{earlier}中“{old}”的缓刑部分。{own}。{total}", "+抢夺罪24", True),
        ("撤销{earlier}中{old}的缓刑部分；{own}，与前罪判处的有期徒刑二年并罚，{total}", "+抢夺罪24", True),
        ("撤销{earlier}对{old}的缓刑部分，{own}，{total}", "+抢夺罪24", True),
        ("{own}；撤销{earlier}中{old}的缓刑部分，与本次所判有期徒刑一年并罚，{total}", "+抢夺罪24", True),
        (
            "撤销{earlier}中{old}的缓刑部分。被告人周山犯抢夺罪，判处有期徒刑二年；犯盗窃罪，判处有期徒刑一年；{total}",
            "+抢夺罪24",
            True,
        ),
        ("{own}；撤销缓刑，数罪并罚，{total}", "", True),
    ],
)
def test_an_earlier_sentence_is_not_this_verdicts(verdict, carried, revoked):
    judgment = read(
        verdict.format(
            own=f"{STEALS}判处有期徒刑一年",
            old="被告人周山犯抢夺罪，判处有期徒刑二年，缓刑三年",
            total="决定执行有期徒刑二年六个月。",
            earlier=EARLIER,
        )
    )
    assert in_short(judgment.sentences).split() == f"周山 盗窃罪12 {carried} =30".split()
    assert (judgment.sentences[0].probation_revoked, unread(judgment)) == (revoked, [])


@pytest.mark.parametrize(
    ("record", "facts", "expected"),
    [
        ("", "被告人窃得一辆车。", "周山 盗窃罪12 +抢夺罪24 =30"),
        ("，2017年1月2日刑满释放", "被告人窃得一辆车。", "周山 盗窃罪12 抢夺罪24 =30"),
        ("", "被告人窃得一辆车，又夺走一只包，已构成抢夺罪。", "周山 盗窃罪12 抢夺罪24 =30"),
    ],
)
def test_a_sentence_still_being_served_may_be_listed_among_the_charges(record, facts, expected):
    parties = f"被告人周山，男。2015年5月4日因犯抢夺罪被判处有期徒刑二年{record}。\n"
    verdict = f"{STEALS}判处有期徒刑一年；犯抢夺罪，判处有期徒刑二年；决定执行有期徒刑二年六个月。"
    assert in_short(read(verdict, parties=parties, facts=facts).sentences) == expected


def test_a_revoked_parole_leaves_its_remainder():
    (sentence,) = read(
        f"一、撤销对罪犯周山的假释。二、{STEALS}判处有期徒刑一年，与前罪余刑有期徒刑十个月并罚，决定执行有期徒刑一年六个月。"
    ).sentences
    assert (sentence.parole_revoked, sentence.probation_revoked) == (True, False)
    assert [(c.term.length, c.remaining) for c in sentence.carried] == [(Duration(10), True)]


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [
        (
            "{z}，判处有期徒刑一年；被告人吴林犯诈骗罪，判处拘役三个月，缓刑六个月。",
            "盗窃罪12 =12; 吴林 诈骗罪3 =3/6",
        ),
        ("{z}，判处有期徒刑一年\n被告人吴林犯诈骗罪，判处拘役三个月", "盗窃罪12 =12; 吴林 诈骗罪3 =3"),
        (
            "{z}，判处有期徒刑一年（刑期自判决执行之日起计算。\n吴林犯诈骗罪，判处拘役三个月（已折抵）。",
            "盗窃罪12 =12; 吴林 诈骗罪3 =3",
        ),
        ("被告人周山、吴林犯盗窃罪，各判处有期徒刑一年，缓刑二年。", "盗窃罪12 =12/24; 吴林 盗窃罪12 =12/24"),
        ("被告人周山和被告人吴林均犯盗窃罪，均判处有期徒刑一年。", "盗窃罪12 =12; 吴林 盗窃罪12 =12"),
        ("被告人周山、吴林犯盗窃罪，分别判处有期徒刑一年、十个月。", "盗窃罪12 =12; 吴林 盗窃罪10 =10"),
        (
            "被告人周山、吴林犯盗窃罪，分别判处有期徒刑一年，缓刑二年；拘役三个月。",
            "盗窃罪12 =12/24; 吴林 盗窃罪3 =3",
        ),
        (
            "被告人周山、吴林犯盗窃罪，判处周山有期徒刑一年，判处吴林有期徒刑十个月。",
            "盗窃罪12 =12; 吴林 盗窃罪10 =10",
        ),
        (
            "以盗窃罪分别判处被告人周山有期徒刑一年；被告人吴林有期徒刑十个月。",
            "盗窃罪12 =12; 吴林 盗窃罪10 =10",
        ),
        (
            "一、{z}，判处有期徒刑一年。二、被告人吴林犯盗窃罪，判处有期徒刑一年。三、撤销对被告人吴林宣告的缓刑，"
            "与原判有期徒刑二年并罚，决定执行有期徒刑二年六个月。",
            "盗窃罪12 =12; 吴林 盗窃罪12 +24 =30",
        ),
    ],
)
def test_several_defendants(verdict, expected):
    judgment = read(verdict.format(z="被告人周山犯盗窃罪"), TWO)
    assert (in_short(judgment.sentences), unread(judgment)) == (f"周山 {expected}", [])


def test_charges_sentenced_in_turn():
    judgment = read("被告人周山犯盗窃罪、诈骗罪，分别判处有期徒刑一年、二年，决定执行有期徒刑二年六个月。")
    assert (in_short(judgment.sentences), unread(judgment)) == ("周山 盗窃罪12 诈骗罪24 =30", [])


@pytest.mark.parametrize(
    "name",
    ["王向前", "李原", "赵新", "孙与同", "周某某1", "张*甲", "×××", "祝", "包引男", "阿里·买买提", "JOHN"],
)
def test_a_name_may_look_like_anything(name):
    judgment = read(f"被告人{name}犯盗窃罪，判处有期徒刑一年。", [name])
    assert (in_short(judgment.sentences), unread(judgment), judgment.slips) == (
        f"{name} 盗窃罪12 =12",
        [],
        (),
    )


def test_units_acquittals_and_civil_awards_are_told_apart():
    judgment = read(
        "一、被告单位示例（南屏）贸易有限公司犯单位行贿罪，判处罚金人民币二十万元。"
        "二、被告人周山犯单位行贿罪，判处有期徒刑一年。三、被告人吴林无罪。"
        "四、被告人周山与附带民事诉讼被告人郑河连带赔偿原告人30000元，限本判决生效后十日内付清。",
        parties="被告单位示例（南屏）贸易有限公司，住所地示例市。\n"
        + heading(TWO)
        + "附带民事诉讼被告人郑河，男。\n",
    )
    assert in_short(judgment.sentences) == "周山 单位行贿罪12 =12"
    assert [(u.defendant, u.supplements.fine) for u in judgment.units] == [
        ("示例（南屏）贸易有限公司", 200_000)
    ]
    assert (judgment.acquitted, [d.name for d in judgment.defendants]) == (("吴林",), list(TWO))
    assert (unread(judgment), judgment.slips) == ([], ())


def test_each_charge_and_the_total_keep_their_supplements():
    (sentence,) = read(
        f"{STEALS}判处有期徒刑十年，剥夺政治权利二年，并处罚金人民币1.5万元（已缴纳罚金5000元）；"
        "犯抢劫罪，判处无期徒刑，剥夺政治权利终身，并处没收个人全部财产；"
        "决定执行无期徒刑，剥夺政治权利终身，并处没收个人全部财产，罚金15，000元。剩余罚金10000元限十日内缴纳。"
    ).sentences
    assert [charge.supplements for charge in sentence.charges] == [
        Supplements(15000, rights_lost=Duration(24)),
        Supplements(confiscation=True, rights_lost_for_life=True),
    ]
    assert sentence.supplements == Supplements(15000, confiscation=True, rights_lost_for_life=True)


def test_surveillance_is_served_after_custody():
    (sentence,) = read(
        f"{STEALS}判处有期徒刑一年；犯赌博罪，判处管制六个月；决定执行有期徒刑一年，管制六个月。"
    ).sentences
    assert (sentence.total.length, sentence.then_served) == (
        Duration(12),
        Term(Penalty.SURVEILLANCE, Duration(6)),
    )


@pytest.mark.parametrize(
    ("note", "starts", "ends", "credited"),
    [
        (
            "（羁押一日折抵刑期一日，即自2018年3月6日起至2019年3月5日止）",
            date(2018, 3, 6),
            date(2019, 3, 5),
            None,
        ),
        ("。刑期从二〇一八年三月六日至二〇一九年三月五日", date(2018, 3, 6), date(2019, 3, 5), None),
        (
            "（即自2018年7月9日起，扣除先行羁押的8日，至2019年6月30日止）",
            date(2018, 7, 9),
            date(2019, 6, 30),
            8,
        ),
        (
            "（2018年3月6日至3月15日被羁押，予以折抵，即自2018年7月9日起至2019年6月28日止）",
            date(2018, 7, 9),
            date(2019, 6, 28),
            10,
        ),
        ("，缓刑一年（缓刑考验期自2018年7月20日起至2019年7月19日止）", None, None, None),
    ],
)
def test_the_terms_dates(note, starts, ends, credited):
    (sentence,) = read(f"{STEALS}判处有期徒刑一年{note}。").sentences
    assert (sentence.starts, sentence.ends, sentence.credited_days) == (starts, ends, credited)


def test_dates_given_together_go_to_the_defendants_whom_they_name():
    judgment = read(
        "被告人周山犯盗窃罪，判处有期徒刑一年。被告人吴林犯盗窃罪，判处有期徒刑十个月。"
        "（被告人周山的刑期自2018年3月6日起至2019年3月5日止；被告人吴林的刑期自2018年4月1日起至2019年1月31日止。）",
        TWO,
    )
    assert [sentence.ends for sentence in judgment.sentences] == [date(2019, 3, 5), date(2019, 1, 31)]


@pytest.mark.parametrize(
    ("words", "doubted"),
    [
        ("判处有期徒刑三年六。", "三年六"),
        ("判处有期徒刑三至五年。", "三至五年"),
        ("判处有期徒刑三年以下。", "三年以下"),
        ("判处有期徒刑1.5年。", "1.5年"),
        ("判处有期徒刑一年、六个月。", "六个月"),
        ("判处有期徒刑一年，六个月。", "六个月"),
        ("判处有期徒刑五年三年。", "五年三年"),
        ("判处有期徒刑×年×个月。", "×年"),
        ("判处有期徒刑一年×个月。", "×个月"),
        ("判处有期徒刑　年　个月，并处罚金一千元。", "年"),
        ("判处有期徒刑三年大个月。", "大个月"),
        ("判处有期徒刑三年零个月。", "零个月"),
        ("判处九个月。", "九个月"),
        ("并处罚金一千元。", "并处"),
        ("判处有期徒刑一年；犯诈骗罪，判处有期徒刑二年。", "诈骗罪"),
        ("判处有期徒刑一年，与前罪判处的有期徒刑二年并罚。", "有期徒刑一年"),
        ("判处有期徒刑一年；犯诈骗罪，判处有期徒刑二年；决定执行有期徒刑二年六个。", "二年六个"),
    ],
)
def test_a_term_that_is_unclear_is_left_unknown(words, doubted):
    judgment = read(STEALS + words)
    assert [sentence.total for sentence in judgment.sentences] == [None]
    assert doubted in "".join(unread(judgment))


@pytest.mark.parametrize(
    ("words", "doubted"),
    [
        ("，绶刑二年。", "绶刑二年"),
        ("，缓刑。", "缓刑"),
        ("，缓刑四三年。", "四三年"),
        ("，缓刑二年，缓刑三年。", "缓刑三年"),
        ("，并处罚金×××元。", "罚金"),
        ("，并处罚金一千元，并处罚金二千元。", "二千元"),
        ("，剥夺政治权利年。", "剥夺"),
        ("（有期徒刑二年）。", "有期徒刑二年"),
        ("，判处有期徒刑二年。", "有期徒刑二年"),
        ("；犯诈骗罪。", "诈骗罪"),
        ("；犯莫须有罪，判处有期徒刑一年；决定执行有期徒刑一年六个月。", "莫须有罪"),
    ],
)
def test_other_words_that_are_not_understood_are_reported(words, doubted):
    assert doubted in "".join(unread(read(f"{STEALS}判处有期徒刑一年{words}")))


@pytest.mark.parametrize("terms", ["一年、十个月", "一年、十个月、八个月、六个月"])
def test_a_list_of_terms_that_does_not_fit_the_names_gives_none(terms):
    judgment = read(f"被告人周山、吴林、郑河犯盗窃罪，分别判处有期徒刑{terms}。", (*TWO, "郑河"))
    assert [(sentence.total, bool(sentence.unread)) for sentence in judgment.sentences] == [(None, True)] * 3


@pytest.mark.parametrize(
    ("verdict", "names", "expected", "slips"),
    [
        ("被告人周删犯盗窃罪，判处拘役三个月。", ["周山"], "周山 盗窃罪3 =3", ["name-slip"]),
        ("被告人周某犯盗窃罪，判处拘役三个月。", ["周山"], "周山 盗窃罪3 =3", ["name-slip"]),
        ("被告人周山犯盗窃罪罪，判处拘役三个月。", ["周山"], "周山 盗窃罪罪3 =3", ["charge-slip"]),
        (
            "被告人郑河犯盗窃罪，判处拘役三个月。",
            ["周山"],
            "郑河 盗窃罪3 =3",
            ["not-sentenced", "not-listed"],
        ),
        (
            "被告人周某乙犯盗窃罪，判处拘役三个月。",
            ["周某甲"],
            "周某乙 盗窃罪3 =3",
            ["not-sentenced", "not-listed"],
        ),
        (
            "被告人周某犯盗窃罪，判处拘役三个月。被告人周某犯盗窃罪，判处拘役四个月。",
            ["周某", "周某"],
            "周某 盗窃罪3 =3; 周某 盗窃罪4 =4",
            ["same-name"],
        ),
    ],
)
def test_slips_are_reported(verdict, names, expected, slips):
    judgment = read(verdict, names)
    assert in_short(judgment.sentences) == expected
    assert [slip.code for slip in judgment.slips] == [f"reading.{slip}" for slip in slips]
    assert all(slip.render("zh") and slip.render("en") for slip in judgment.slips)


@pytest.mark.parametrize(
    ("earlier", "remaining", "fine"),
    [
        ("撤销缓刑，执行原判刑罚一年四个月。", False, None),
        ("撤销假释，与前罪余刑一年四个月并罚，", True, None),
        ("连同前罪未执行的刑期一年另四个月，罚金二千元，", True, 2000),
    ],
)
def test_an_earlier_term_without_its_kind(earlier, remaining, fine):
    judgment = read(f"被告人周山犯盗窃罪，判处有期徒刑一年；{earlier}决定执行有期徒刑二年。")
    assert (in_short(judgment.sentences), unread(judgment)) == ("周山 盗窃罪12 +16 =24", [])
    (carried,) = judgment.sentences[0].carried
    assert (carried.remaining, carried.supplements.fine) == (remaining, fine)
