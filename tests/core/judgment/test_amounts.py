"""Every text here is fiction."""

import pytest
from effort import calls
from hypothesis import given
from hypothesis import strategies as st

from cptp_core.judgment.facts import Amount, Factor, Measure, Money, Role, Stance, Unit
from cptp_core.judgment.reader import read_case
from cptp_core.judgment.substances import DRUGS
from cptp_core.judgment.wording import describe_amount
from cptp_core.law.thresholds import heroin_equivalent
from cptp_core.messages import message


def mentions(text, measure):
    return [a for a in read_case(text, None, "路远").amounts if a.measure is measure]


@pytest.mark.parametrize(
    ("written", "yuan"),
    [
        ("十万零一千元", 101_000),
        ("壹拾万元", 100_000),
        ("3.2万余元", 32_000),
        ("48，000元", 48_000),
        ("48,000.50元", 48_000.5),
        ("４８０００元", 48_000),
        ("2000多元", 2_000),
        ("3。5万元", 35_000),
        ("43.263.25元", 43_263.25),
        ("198O8元", 19_808),
        ("1.2亿元", 120_000_000),
        ("8万某", 80_000),
        ("48\n000元", 48_000),
    ],
)
def test_money_in_any_spelling_with_its_span(written, yuan):
    text = f"被告人路远窃得现金人民币{written}。"
    (amount,) = mentions(text, Measure.MONEY)
    assert (amount.value, amount.span.of(text)) == (yuan, written)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("被告人路远骗取货款5000元。", Money.TAKEN),
        ("被告人路远挪用用于支付工程款的资金5000元。", Money.TAKEN),
        ("被告人路远将5000元据为己有。", Money.TAKEN),
        ("经鉴定，被盗手机价值5000元。", Money.VALUE),
        ("已发还的手机价值5000元。", Money.VALUE),
        ("查获的香烟价值5000元。", Money.VALUE),
        ("造成经济损失5000元。", Money.LOSS),
        ("至今尚未归还5000元。", Money.LOSS),
        ("抵扣税款5000元。", Money.TAX),
        ("非法经营数额5000元。", Money.TURNOVER),
        ("当场扣押赌资5000元。", Money.STAKES),
        ("被告人路远分得5000元。", Money.GAIN),
        ("后以5000元的价格销赃。", Money.PRICE),
        ("被害人向其转账5000元。", Money.PAID),
        ("其家属赔偿被害人损失5000元。", Money.COMPENSATION),
        ("被告人路远退赔被盗损失5000元。", Money.RESTITUTION),
        ("从其身上扣押现金5000元。", Money.SEIZED),
        ("曾被处罚款5000元。", Money.FINE),
        ("每月工资5000元。", Money.INCIDENTAL),
    ],
)
def test_what_a_sum_is(text, kind):
    assert [a.detail for a in mentions(text, Measure.MONEY)] == [kind]


@pytest.mark.parametrize(
    "text", ["收受5000美元。", "收受港币5000元。", "2015年元旦。", "窃得3万只口罩。", "骗取1.0571.00元。"]
)
def test_not_yuan(text):
    assert mentions(text, Measure.MONEY) == []


def test_a_digit_of_a_masked_name_is_no_part_of_the_sum():
    text = "被害人钱某1报案。被告人路远骗取钱某15000元，又骗取钱某1人民币300元。"
    assert [a.value for a in mentions(text, Measure.MONEY)] == [5000, 300]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("贩卖冰毒0.6克。", [(0.6, "甲基苯丙胺")]),
        ("运输海洛因1.2公斤。", [(1200, "海洛因")]),
        ("贩卖K粉十二克、麻古3g。", [(12, "氯胺酮"), (3, "甲基苯丙胺")]),
        ("查获毒品一包，净重2克，检出咖啡因、甲基苯丙胺成分。", [(2, "甲基苯丙胺")]),
        (
            "查获毒品，甲包检出海洛因成分，净重2克；乙包检出氯胺酮成分，净重3克。",
            [(2, "海洛因"), (3, "氯胺酮")],
        ),
        ("贩卖甲基苯丙胺不满十克。", []),
        ("查获冰毒3克，其余90克晶体未检出毒品成分。", [(3, "甲基苯丙胺")]),
        ("窃得黄金项链一条，重20克。", []),
    ],
)
def test_drugs(text, found):
    assert [(a.value, a.detail) for a in mentions(text, Measure.DRUG)] == found


@pytest.mark.parametrize("kind", DRUGS)
def test_the_law_knows_every_kind_of_drug(kind):
    assert heroin_equivalent(Amount(Measure.DRUG, 1, detail=kind))


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("血液中乙醇含量为156.2mg/100ml。", [156.2]),
        ("血液酒精含量为1.56mg／ml。", [156]),
        ("血液中含量为1.56mg乙醇/ml血。", [156]),
        ("血液酒精含量为156毫克/100毫升，超过80mg/100ml的标准。", [156]),
        ("被害人血液酒精含量为90mg/100ml。", []),
    ],
)
def test_blood_alcohol(text, levels):
    assert [a.value for a in mentions(text, Measure.BLOOD_ALCOHOL)] == levels


def test_a_figure_keeps_its_place_among_the_others():
    text = "被告人路远盗窃财物共计价值900元，其中手机价值600元。后其交代了窃得900元的事实。"
    assert [a.role for a in mentions(text, Measure.MONEY)] == [Role.TOTAL, Role.SHARE, Role.RECALLED]


def chinese(number, digits="零一二三四五六七八九", units="十百千"):
    high, low = divmod(number, 10_000)
    if high:
        rest = ("零" * (low < 1000) + chinese(low, digits, units)) if low else ""
        return f"{chinese(high, digits, units)}万{rest}"
    places = zip(f"{number:04}", [*reversed(units), ""], strict=True)
    words = "".join(digits[int(d)] + unit if d != "0" else " " for d, unit in places)
    return "零".join(words.split())


@given(st.integers(1, 99_999_999))
def test_every_spelling_gives_the_same_sum(yuan):
    spellings = [
        str(yuan),
        f"{yuan:,}",
        f"{yuan:,}".replace(",", "，"),
        f"{yuan}.00",
        f"{yuan / 10_000:.4f}万",
        chinese(yuan),
        chinese(yuan, "零壹贰叁肆伍陆柒捌玖", "拾佰仟"),
    ]
    for written in spellings:
        found = mentions(f"被告人路远骗取人民币{written}元。", Measure.MONEY)
        assert [(a.value, a.detail) for a in found] == [(yuan, Money.TAKEN)], written


WORDS = (
    "被告人 路远 钱某 窃得 共计 其中 价值 毒品 冰毒 克 元 万 0 12 3.5 ， 。 ； ： 1、 "
    "致 二人 轻伤 死亡 多次 自首 不 辩护人提出 予以采纳 建议判处 数额巨大 \n 𠮷"
)


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=60).map("".join), st.integers(0, 100))
def test_any_text_gives_spans_inside_it(text, cut):
    judgment = read_case(text[:cut], text[cut:], "路远")
    for found in (*judgment.amounts, *judgment.circumstances):
        assert 0 <= found.span.start < found.span.end <= len(judgment.text)
    assert all(amount.value > 0 for amount in judgment.amounts)


@pytest.mark.parametrize(
    "piece",
    [
        "被告人路远窃得现金100元，",
        "1、2015年被告人路远贩卖冰毒1克。",
        "钱某轻伤",
        "9",
        "辩护人提出自首",
        "被告人路远赔偿",
        "建议判处，",
    ],
)
def test_work_is_linear(piece):
    texts = (piece * (length // len(piece)) for length in (100, 1_000, 8_000))
    _, short, long = (calls(read_case, text, text, "路远") for text in texts)  # the first warms up
    assert long < 12 * short


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        (Amount(Measure.MONEY, 3200, detail=Money.TAKEN), "3,200元"),
        (Amount(Measure.MONEY, 3200, summed=True), "3,200元（逐笔相加）"),
        (Amount(Measure.MONEY, 3200, summed=True, inferred=True), "3,200元（推断，请核对）"),
        (Amount(Measure.DRUG, 12.6, detail="甲基苯丙胺"), "甲基苯丙胺12.6克"),
        (Amount(Measure.MINOR_INJURIES, 1, detail="二级"), "轻伤二级1人"),
        (Amount(Measure.QUANTITY, 2, detail=Unit.GUNS), "枪支2支"),
    ],
)
def test_an_amount_in_words(amount, words):
    assert describe_amount(amount).render("zh") == words


@pytest.mark.parametrize("language", ["zh", "en"])
def test_everything_has_its_words(language):
    codes = [*Measure, *Factor, *(f"money-{kind}" for kind in Money), *(f"stance-{each}" for each in Stance)]
    assert all(message(f"facts.{code}").render(language) for code in codes)
    amounts = [Amount(measure, 7) for measure in Measure if measure is not Measure.QUANTITY]
    amounts += [Amount(Measure.QUANTITY, 7, detail=unit) for unit in Unit]
    assert all("7" in describe_amount(amount).render(language) for amount in amounts)
