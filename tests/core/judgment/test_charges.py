import pytest

from cptp_core.judgment.charges import is_misspelt, official_name, official_names

DRUGS = "走私、贩卖、运输、制造毒品罪"


def test_every_official_name_is_its_own():
    assert len(official_names()) == 483
    assert [official_name(name) for name in official_names()] == list(official_names())


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("盗窃", "盗窃罪"),
        ("强奸罪（未遂）", "强奸罪"),
        ("贩卖毒品罪", DRUGS),
        ("运输、贩卖毒品罪", DRUGS),
        ("贩卖,运输毒品罪", DRUGS),
        ("介绍、容留卖淫罪", "引诱、容留、介绍卖淫罪"),
        ("非法买卖爆炸物罪", "非法制造、买卖、运输、邮寄、储存枪支、弹药、爆炸物罪"),
        ("销售有毒有害食品罪", "生产、销售有毒、有害食品罪"),
        ("掩饰、隐瞒犯罪所得罪", "掩饰、隐瞒犯罪所得、犯罪所得收益罪"),
        ("包庇罪", "窝藏、包庇罪"),
        ("偷越国(边)境罪", "偷越国（边）境罪"),
        ("组织他人偷越国境罪", "组织他人偷越国（边）境罪"),
        ("偷税罪", "逃税罪"),
        ("强制猥亵妇女罪", "强制猥亵、侮辱罪"),
        ("非法出售珍贵、濒危野生动物制品罪", "危害珍贵、濒危野生动物罪"),
        ("资助恐怖活动罪", "帮助恐怖活动罪"),
    ],
)
def test_selective_and_former_names(written, name):
    assert official_name(written) == name
    assert not is_misspelt(written)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("交通肇事罪罪", "交通肇事罪"),
        ("交通事故罪", "交通肇事罪"),
        ("贩买毒品罪", DRUGS),
        ("寻畔滋事罪", "寻衅滋事罪"),
    ],
)
def test_misspelt_names(written, name):
    assert official_name(written) == name
    assert is_misspelt(written)


@pytest.mark.parametrize(
    "written", ["", "罪", "走私罪", "故意伤人罪", "抢窃罪", "流氓罪", "盗窃罪、诈骗罪", "theft"]
)
def test_a_name_that_fits_no_charge_or_several_is_unknown(written):
    assert official_name(written) is None
