"""Sums of money, and what each is."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from cptp_core.judgment.discourse import Discourse
from cptp_core.judgment.facts import Amount, Measure, Money, Part, Role
from cptp_core.judgment.figures import FIGURE, Figures
from cptp_core.judgment.mentions import MASK
from cptp_core.text.numerals import FIRST, parse_number
from cptp_core.text.patterns import lazy

# 万某 and 万1某 are what a careless anonymiser makes of 万元.
_SUM = lazy(
    rf"{FIGURE}(?:[余多]?(?:[元圆](?![旦宵月里]|夺宝)|块钱|(?<=万)(?:(?<=\d万)|(?<=\d[余多]万))余?\d?某|(?=人民币|现金)(?<=[\d万千]))"
    r"|(?<=[\d余多]万)(?![\d余多]*[\u4e00-\u9fff]?[元美港欧日股吨斤克只条个件支张粒株枚份亩平立米人余多次尾包盒瓶]))"
    r"(?:[余多](?=[，。；]))?",
    keys="元 圆 块钱 万 人民币 现金",
)
_UNIT_OMITTED = lazy(
    rf"(?=[{FIRST}])(?:(?<=人民币)|(?<=价值)|(?<=[¥￥])){FIGURE}(?=[，。；）](?!\d{{2}})|$)",
    keys="人民币 价值 ¥ ￥",
)
_CURRENCY = "美[元金]|港[币元]|欧元|日[元币]|[台澳缅韩冥假]币|英镑|越南盾"
_FOREIGN_BEFORE = lazy(rf"(?:{_CURRENCY})(?:现金|共?计)?$")
_FOREIGN_AFTER = lazy(rf"的?(?:{_CURRENCY})")
_RATE_BEFORE = lazy(
    r"(?:每[^，、共]{0,8}|单价[^，]{0,4}|(?<!个)[月日年](?:薪|工资|租金?|息)[^，]{0,4}|面[值额]为?|[\d元万][至到~～—-]|不[满足到]|超过)(?:人民币)?$"
)
_RATE_AFTER = lazy(
    r"/|每|一[个只条斤克包张件次天晚局箱瓶盒吨亩]|的?面[值额]|[至到~～—-]\d|不等|以下|以上(?:不满|的)|起[押步]"
)

_KINDS = {
    Money.FINE: r"罚金|罚款|没收(?:个人)?财产",
    Money.COMPENSATION: r"赔偿|赔付|[医治]疗费|医药费|丧葬费|误工费|护理费|抚慰金|交通费|营养费|补偿(?:了"
    r"|被害)",
    Money.RESTITUTION: r"退[赃赔缴还出回清交给款至]|清退|[已了]退|退了|追[回缴]|[发返归偿]还|还[款给了清]"
    r"|上[缴交](?![的给])|补缴|完税|挽回|兑付",
    Money.SEIZED: r"扣押|暂扣|冻结|[查缴起]获|查扣|收缴|搜出",
    Money.GAIN: r"[获牟盈营渔得抽]利(?!性?活动)|[违非]法所得|获[取得]非法利益|分得|分给|分赃"
    r"|抽头|抽水|头薪|水钱|利润|提成|报酬(?!共)|各得|实得|个人得",
    Money.PRICE: r"销赃|变卖|[卖售]给|卖[得了出]|销得|出售|贩卖|毒资|得款|得赃款|典当|购买|购得|收购",
    Money.TAX: r"税额|税款|[逃抵]税|抵扣|税金|税[^，]{0,3}(?=人民币|$)",
    Money.STAKES: r"赌资|投注|赌注|涉赌资金|码单|码金",
    Money.TURNOVER: r"经营[数金总]?额|销售(?:[金数总]?额|收入|款)|货值|价税|发票[^，]{0,8}金额|票面"
    r"|总价款|交易金?额|营业额|销售",
    Money.LOSS: r"损失|车损|流失|损毁|毁损|损坏|修复|维修|修理",
    Money.VALUE: r"价值|[估市]价|中间价|[鉴认]定价格?|价格[鉴认]定|价格(?:为|是|共|合|总|人民币)"
    r"|总[值价]|[共计]值|折合|折价|市值|面值",
    Money.INCIDENTAL: r"利息|注册资[本金]|工程(?:造|总)价|合同(?:总?价|金额)|余额|额度|手续费|滞纳金|本息"
    r"|标准|约定|承诺|许诺|答应"
    r"|工资为|预算|中标|挥霍|用于|花费|运费|出资|入股",
    Money.TAKEN: r"盗|窃|偷|扒|骗|抢|劫|夺|敲诈|勒索|索[要取得贿]|收受|受贿|行贿|贿赂|送|塞给|收下"
    r"|给予|好处费|感谢费|回扣|红包|交出|贪污|侵[吞占]"
    r"|套取|私分|截留|冒领|虚[报列]|挪|透支|本金|吸收|集资|拖欠|取走|拿走|转走|搜走|恶意|收取[^，]{0,12}财物|(?:内有|[装放]有)(?=现金|人民币|$)|内含?(?=现金)|涉案(?:金额|数额|价值)|犯罪[数金]额|非法占有"
    r"|(?<![\d×A-Z某])××(?![×\d路街号村镇乡县区市省])",  # CAIL2018 masks the name of the offence
    Money.PAID: r"汇[款入给至到出]|转[账帐入给至到款出]|打[款入给到]|交[给付纳予]|支付|付[款给]|给付"
    r"|借[款得给了]|贷款|取[款出现得]|支取"
    r"|提[现取]|套现|领[取回]|刷卡|消费|存入|投资|货款|[定订押]金|收[取到回款]|获[得取]|汇票|欠|贷得|[拨转]付",
}
_KIND = lazy("|".join(f"(?P<{kind.name}>{words})" for kind, words in _KINDS.items()))
_KIND_AFTER = lazy(
    r"(?:人民币)?(?:(?P<PRICE>的?价[格钱款]|[^，]{0,10}?(?:卖给|销赃|出售|卖出|变卖|贩卖|毒资))"
    r"|(?P<LOSS>的?(?:直接|经济)*损失|[^，\d]{0,8}?(?:无法|未能?|不能|没有)[^，]{0,2}(?:收回|追回|[归偿退返]还))|(?P<TAX>的?(?:增值)?税款)"
    r"|[^，\d]{0,14}?(?:(?P<RESTITUTION>(?<![未不法])(?:退[还给回缴赔至]|发还|追回|[归返]还|还[给清]|上[缴交]|挥霍))"
    r"|(?P<TAKEN>[盗窃偷抢骗扒取拿]走|扒出|盗取|[占据]为[己已]有|不予?上[缴交]|占有|侵[吞占]|私分|挪[用给作归]|购买理财|炒股|"
    r"[送塞]给|(?:好处费|感谢费|贿赂)(?!款?退)|予以收受)"
    r"|(?P<PAID>借给|[汇转打存交][入给至到]|转[账帐]|放[在到入]|取出|贷款|借款|货款)))"
)
# These govern all that follows in the clause: 退赔被盗损失 is restitution.
_GOVERNING = (Money.FINE, Money.COMPENSATION, Money.RESTITUTION, Money.SEIZED)
_NOT_DONE = lazy(r"(?:未能?|无法|无力|不能|没有|拒不|不|应当?)予?$")
_DEED = lazy("[骗套窃盗]取|骗得|诈骗|侵[吞占]|贪污|挪用|收受|截留|私分|虚报|冒领|索要|敲诈")
_CARRIED_OFF = lazy("[盗窃偷抢骗扒]走")
_PRETEXT = lazy("为[由名]|谎称|名义")
_SLIGHT = (Money.INCIDENTAL, Money.PAID, Money.TURNOVER)  # nouns that yield to the deed: 挪用销售款
_BARE = lazy(
    r"[并及和]?(?:其中|上述|以上)?(?:[共合总累]计|共|计|[数金]额|总|[^，]{0,5}内[有装存]|分别|.{0,4}现金|购物卡|[^（]*）|人民币|$)"
)


def find_money(figures: Figures) -> Iterator[Amount]:
    sums = list(_sums(figures))
    for position, (amount, _) in enumerate(sums):
        if _is_gross(amount, sums[position + 1 : position + 4]):
            yield replace(amount, detail=Money.INCIDENTAL)
        elif amount.detail in (Money.PAID, Money.OTHER) and _convicts_of(amount):
            yield replace(amount, detail=Money.TAKEN)
        else:
            yield amount


def _is_gross(amount: Amount, following: list[tuple[Amount, str]]) -> bool:
    """价值9万元，扣除已付的2万元，实际骗取7万元: the first figure is only a step in the reckoning."""
    return any(
        "扣除" in before
        and net.detail in (amount.detail, Money.TAKEN)
        and math.isclose(amount.value - deducted.value, net.value, rel_tol=1e-4)
        for (deducted, before), (net, _) in pairwise(following)
    )


def _convicts_of(amount: Amount) -> bool:
    """Whether the court names the sum as it convicts: then it is the offence's, whatever it is called."""
    return amount.part is Part.REASONING and amount.topic.endswith("罪") and amount.role is not Role.SHARE


def _sums(figures: Figures) -> Iterator[tuple[Amount, str]]:
    """Each sum, with the words of its clause before it."""
    discourse = figures.discourse
    for pattern in (_SUM, _UNIT_OMITTED):
        for found, index in discourse.find(pattern):
            before, after = discourse.around(found, index)
            value = parse_number(_without_name_digit(found, discourse.text))
            foreign = _FOREIGN_BEFORE.search(before) or _FOREIGN_AFTER.match(after)
            if (
                value
                and not foreign
                and not (pattern is _UNIT_OMITTED and _SUM.match(discourse.text, found.start()))
            ):
                kind = _kind(discourse, index, before, after)
                yield figures.amount(Measure.MONEY, value, found, index, kind), before


def _without_name_digit(found: re.Match[str], text: str) -> str:
    """李某15000元 is 5000 if the text knows a 李某1."""
    number, start = found["number"], found.start()
    if len(number) == 1 and text.startswith(("人民币", "现金"), found.end("number")):
        return ""  # 骗取李某1人民币…
    if start > 1 and text[start - 1] in MASK and re.match(r"[1-9][1-9]", number):
        name = re.escape(text[start - 2 : start] + number[0])
        near = text[max(start - 1500, 0) : start + 1500]
        if re.search(rf"{name}(?![\d.，]*[\d万余元千])", near):
            return number[1:]
    return number


def _kind(discourse: Discourse, index: int, before: str, after: str) -> Money:
    if _RATE_BEFORE.search(before) or _RATE_AFTER.match(after):
        return Money.INCIDENTAL
    kind = _kind_in(before)
    follows = _KIND_AFTER.match(after)
    if follows and follows.lastgroup and kind not in (*_GOVERNING, Money.VALUE):
        spent = follows[0].endswith("挥霍")
        later = Money.INCIDENTAL if spent else Money[follows.lastgroup]
        aftermath = (
            later in (Money.RESTITUTION, Money.INCIDENTAL) and kind is Money.TAKEN and "将" not in before
        )
        if not kind or not (aftermath or later in (Money.PAID, Money.LOSS)):
            return later
    if kind:
        return kind
    if _CARRIED_OFF.search(after):  # 将…900元现金和2盒香烟盗走
        return Money.TAKEN
    # A bare figure carries on the list or the total that the clauses before it began.
    if _BARE.match(before):
        earlier = discourse.earlier(index, 4)
        if "金额" in before and earlier and "发票" in earlier[0].text:
            return Money.TURNOVER
        if any("利息" in clause.text for clause in earlier) and any("本金" in c.text for c in earlier):
            return Money.INCIDENTAL  # a card's debt counts without its interest
        kinds = [kind for clause in earlier if (kind := _kind_in(clause.text))]
        return next((kind for kind in kinds if kind is not Money.INCIDENTAL), Money.OTHER)
    return Money.OTHER


def _kind_in(words: str) -> Money | None:
    kinds: list[Money] = []
    for found in _KIND.finditer(words):
        kind = Money[found.lastgroup or ""]
        if kind is Money.RESTITUTION and _NOT_DONE.search(words, 0, found.start()):
            kind = Money.LOSS
        elif kind in _GOVERNING and words.startswith("的", found.end()) and _KIND.search(words, found.end()):
            continue  # 追回的手机价值…: the verb only tells which phone
        kinds.append(kind)
    if not kinds:
        return None
    governing = [kind for kind in kinds if kind in _GOVERNING]
    if Money.TAKEN in kinds and kinds[0] not in _GOVERNING:
        deed = _DEED.search(words)
        if (deed and (governing or kinds[-1] in _SLIGHT)) or (governing and _PRETEXT.search(words)):
            return Money.TAKEN
    if governing and not (
        governing[-1] is Money.SEIZED and kinds[-1] in (Money.VALUE, Money.STAKES, Money.TURNOVER)
    ):
        return governing[-1]
    # 盗窃货款, 税款损失: a word for mere payment adds nothing to the one before it.
    return (
        next((kind for kind in reversed(kinds) if kind is not Money.PAID), Money.PAID)
        if kinds[-2:-1] != [Money.INCIDENTAL]
        else kinds[-1]
    )
