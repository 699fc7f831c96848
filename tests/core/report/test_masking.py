import pytest

from cptp_core.judgment.model import Defendant, Judgment, Kind
from cptp_core.report.masking import Masker, pseudonyms

TEXT = "被告人甄虚构（绰号阿虚）与甄假托骗取被害人贾子虚钱款。贾子虚报案。"
MASKER = Masker(Judgment(TEXT, Kind.FACTS, defendants=(Defendant("甄虚构", ("阿虚",)), Defendant("甄假托"))))


@pytest.mark.parametrize(
    ("note", "masked"),
    [
        ("甄虚构、甄假托均系主犯，阿虚已退赃", "甄某1、甄某2均系主犯，甄某1已退赃"),
        ("甄虚\n构未赔偿贾 子 虚", "甄某1未赔偿贾某某"),
        ("证人王小明的证言与张某甲一致", "证人王某某的证言与张某甲一致"),
        ("身份证号11010519900102003X，电话１３８００１３８０００", "身份证号××，电话××"),
        ("驾驶浙A·12345号轿车，微信wxid_abc123，a@example.com", "驾驶××号轿车，微信××，××"),
        ("甄虚构在清溪市石柱岭街道作案", "甄某1在××作案"),
        ("1990年1月2日出生，汉族，在清溪市北岭区幸福路12号3单元", "××出生，××，在××××××"),
    ],
)
def test_personal_details_are_hidden(note, masked):
    assert MASKER.text(note) == masked


@pytest.mark.parametrize(
    "note",
    [
        "2018年4月11日窃得1200000元，依照第二百六十四条判处有期徒刑三年。",
        "被害人陈述，酒精含量180mg/100ml，持三张银行卡。",
        "Too heavy for 36 months.",
    ],
)
def test_what_bears_on_the_sentence_stays(note):
    assert MASKER.text(note) == note


def test_no_two_defendants_share_a_pseudonym():
    assert list(pseudonyms(["王某1", "王大山", "王小山", "李四"]).values()) == [
        "王某1",
        "王某2",
        "王某3",
        "李某",
    ]
