"""The terms of art that tell one band from another, as the statute and the courts word them."""

from collections.abc import Iterator

from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

# A wording that contains another comes before it.
_TERMS = {
    "数额巨大不退还": "数额巨大[，且]{0,2}不退还",
    "数额特别巨大": "[数金税价差]额?[均已属系为]{0,2}特别巨大",
    "数额巨大": "[数金税价差]额[均已属系为]{0,2}巨大",
    "数额较大": "[数金税价]额[均已属系为]{0,2}较大",
    "数量特别巨大": "数量特别巨大",
    "数量巨大": "数量巨大",
    "数量较大": "数量较大",
    "数量大": "数量大",
    "少量毒品": "少量毒品|不满[十1]0?克",
    "情节特别严重": "情节[均属]?特别严重|特别严重的?情[节形]",
    "情节特别恶劣": "情节[均属]?特别恶劣|特别恶劣的?情[节形]",
    "情节严重": "情节[均属]?严重|严重的?情节",
    "情节恶劣": "情节[均属]?恶劣|恶劣的?情节",
    "情节较重": "情节较重|较重情节",
    "情节较轻": "情节较轻",
    "后果特别严重": "后果特别严重|特别严重的?后果",
    "后果严重": "后果严重|(?<!未造成)严重的?后果",
    "特别重大损失": "特别重大的?损失",
    "重大损失": "重大的?损失",
    "逃逸致人死亡": "因?逃逸而?[导以]?致使?.{0,6}?死亡",
    "逃逸": "逃逸|(?<=[车后])逃[匿离跑]|逃离了?(?:事故|肇事)?现场",
    "不退还": "不退还",
    "特别残忍": "特别残忍",
    "死亡": "死亡",
    "重伤": "重伤",
    "首要分子": "首要分子",
    "积极参加": "积极参加",
    "其他参加": "其他参加|一般参加",
    "纠集多次": "纠集他人多次|多次纠集",
    "持械": "持械",
    "多次斗殴": "多次聚众斗殴",
    "人数多": "人数众?多",
    "秩序严重混乱": "秩序严重混乱",
    "入户抢劫": "入[户室](?!(?:秘密|实施|进行)?(?:盗|窃|行窃))",
    "交通工具上抢劫": "公共交通工具(?=[^，。；]{0,24}劫)",
    "抢劫金融机构": "(?:抢劫|劫取)(?:银行(?!卡)|[^，。；]{0,8}金融机构)",
    "抢劫物资": "抢劫(?:军用|抢险|救[灾济])物资",
    "多次抢劫": "多次(?=[^，。；]{0,24}劫)",
    "持枪抢劫": "持枪抢劫",
    "冒充军警": "冒充(?:军警|军人(?!招摇)|(?:人民)?警察|公安|民警)",
    "轮奸": "轮奸|轮流(?=[^，。；]{0,12}(?:奸|性关系))",
    "强奸多人": "(?<=[妇幼]女)(?:多|[三四五六七八九3-9])人",
    "当众": "当众",
    "幼女受害": "不满十周岁|幼女(?:轻?伤害?)",
    "武装掩护": "武装掩护",
    "国际贩毒": "国际贩毒",
    "徇私舞弊": "徇私舞弊",
}
LESSER = "情节较轻"  # the one term that leads below a charge's ordinary band
OTHER_ITEM = "其他列举情形"  # stands for the items of a band's list that have no term here
_NAMES = tuple(_TERMS)
# The empty group tells which term it is. One around the wording would make the search six times as slow.
_ANY = lazy("|".join(f"(?:{wording})()" for wording in _TERMS.values()))


def band_terms(text: str, within: Span | None = None) -> Iterator[tuple[str, Span]]:
    """Each term in the text, by its usual name."""
    for found in _ANY.finditer(text, *(within or (0, len(text)))):
        yield _NAMES[(found.lastindex or 1) - 1], Span(*found.span())
