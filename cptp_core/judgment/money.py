"""Sums of money, and what each is."""

import re
from collections.abc import Iterator

from cptp_core.judgment.discourse import Discourse
from cptp_core.judgment.facts import Amount, Measure, Money
from cptp_core.judgment.figures import Figures
from cptp_core.judgment.mentions import MASK
from cptp_core.text.numerals import NUMBER, parse_number

# 万某 is what a careless anonymiser makes of 万元.
_SUM = re.compile(
    rf"(?P<number>{NUMBER})(?:[余多]?(?:[元圆](?![旦宵月])|块钱|(?<=\d万)某|(?<=\d万余)某|(?<=[\d万])(?=人民币|现金))"
    r"|(?<=\d万)(?![\d余多]*[\u4e00-\u9fff]?[元美港欧日股吨斤克只条个件支张粒株枚份亩平立米人余多]))(?:[余多](?=[，。；]))?"
)
_UNIT_OMITTED = re.compile(rf"(?:(?<=人民币)|(?<=价值)|(?<=[¥￥]))(?P<number>{NUMBER})(?=[，。；）](?!\d{{3}})|$)")
_FOREIGN = re.compile(r"(?:美[元金]|港[币元]|欧元|日元|[台澳缅韩]币|英镑)(?:现金|共?计)?$")
_RATE = re.compile(
    r"(?:每[^，、]{0,8}|单价[^，]{0,4}|[月日年](?:薪|工资|租金?|息)[^，]{0,4}|面[值额]为?|[各均](?:为|是)?|至|到|[-~～—])(?:人民币)?$"
)
_RATE_AFTER = re.compile(r"/|每|一[个只条斤克包张件次天]|面[值额]|至|到\d|[-~～—]|不等|以[上下]")

_KINDS = {
    Money.FINE: r"罚金|罚款|没收(?:个人)?财产",
    Money.COMPENSATION: r"赔偿|赔付|[医治]疗费|医药费|丧葬费|误工费|护理费|抚慰金|交通费|营养费|补偿(?:了|被害)|垫付",
    Money.RESTITUTION: r"退[赃赔缴还出回清交给]|清退|退了|追[回缴]|[发返归偿]还|还[款给了清]|上[缴交](?![的给])|补缴|扣押|暂扣|冻结|[查缴起]获|查扣|收缴|挽回|兑付",
    Money.GAIN: r"获利|[牟盈营渔得]利|[违非]法所得|分得|分给|分赃|抽头|抽水|利润|提成|报酬(?!共)|各得|实得|个人得",
    Money.PRICE: r"销赃|变卖|[卖售]给|卖[得了出]|销得|出售|贩卖|毒资|得款|得赃款|典当|抵押给|购买|购得|收购",
    Money.TAX: r"税额|税款|[逃抵]税|抵扣|税金",
    Money.STAKES: r"赌资|投注|赌注",
    Money.TURNOVER: r"经营[数金]?额|销售(?:[金数总]?额|收入|款)|货值|价税|发票[^，]{0,8}金额|票面|货款(?=[共合总])|总价款|交易金?额|营业额|销售",
    Money.LOSS: r"损失|损毁|毁损|损坏|修复|维修|修理",
    Money.VALUE: r"价值|估价|[鉴认]定价格?|价格(?:为|是|共|合|总|人民币)|总值|[共计]值|折合|折价|市值",
    Money.INCIDENTAL: r"利息|注册资[本金]|工程(?:造|总)价|合同(?:总?价|金额)|余额|额度|手续费|滞纳金|本息|标准|保证金(?=取保)|约定|承诺|许诺|工资为|预算|中标|挥霍|用于|花费|运费|出资|入股",
    Money.TAKEN: r"盗|窃|偷|骗|抢|劫|夺|敲诈|勒索|索[要取得贿]|收受|受贿|行贿|贿赂|送|塞给|收下|给予|好处费|感谢费|回扣|贪污|侵[吞占]"
    r"|套取|私分|截留|冒领|虚报|挪|透支|本金|吸收|集资|拖欠|取走|拿走|转走|恶意|涉案(?:金额|数额|价值)|犯罪[数金]额|非法占有|收取",
}
_KIND = re.compile("|".join(f"(?P<{kind.name}>{words})" for kind, words in _KINDS.items()))
_KIND_AFTER = re.compile(
    r"(?:人民币)?(?:(?P<PRICE>的?价[格钱款]|[^，]{0,10}?(?:卖给|销赃|出售|卖出|变卖|贩卖|毒资))"
    r"|[^，\d]{0,14}?(?:(?P<RESTITUTION>退[还给回缴赔]|发还|追回|[归返]还|上[缴交])"
    r"|(?P<TAKEN>盗走|窃走|偷走|抢走|骗走|取走|拿走|[占据]为[己已]有|非法占有|侵吞|私分|挪[用给作归]|借给|[送塞]给|好处费|感谢费|贿赂|予以收受)))"
)
# These govern all that follows in the clause: 退赔被盗损失 is restitution.
_GOVERNING = (Money.FINE, Money.COMPENSATION, Money.RESTITUTION)
_LOOT_NAMED = re.compile(r"(?:骗取|套取|侵吞|贪污|挪用|收受|截留|私分|虚报|冒领|索要|敲诈|诈骗)[^，]*(?:赔偿|罚款|退|医疗费|利息|还款)|为[由名]|谎称")
_CASH = re.compile(r"现金|人民币|内[有装]|款|费|[数金]额")


def find_money(figures: Figures) -> Iterator[Amount]:
    discourse = figures.discourse
    for pattern in (_SUM, _UNIT_OMITTED):
        for found, index in discourse.find(pattern):
            before, after = discourse.around(found, index)
            value = parse_number(_without_name_digit(found, discourse.text))
            if value and not _FOREIGN.search(before) and not re.match("港币|美金|[台日]币", after):
                yield figures.amount(Measure.MONEY, value, found, index, _kind(discourse, index, before, after))


def _without_name_digit(found: re.Match[str], text: str) -> str:
    """李某15000元 is 5000 if the text knows a 李某1."""
    number, start = found["number"], found.start()
    if start > 1 and text[start - 1] in MASK and re.match(r"[1-9][1-9]", number):
        name = re.escape(text[start - 2 : start] + number[0])
        near = text[max(start - 1500, 0) : start + 1500]
        if re.search(rf"{name}(?![\d.，]*[\d万余元千])", near):
            return number[1:]
    return number


def _kind(discourse: Discourse, index: int, before: str, after: str) -> Money:
    if _RATE.search(before) or _RATE_AFTER.match(after):
        return Money.INCIDENTAL
    kind = _kind_in(before)
    follows = _KIND_AFTER.match(after)
    if follows and follows.lastgroup and kind not in (*_GOVERNING, Money.VALUE):
        return Money[follows.lastgroup]
    if kind:
        return kind
    if re.search(r"金额(?:[共合]计|为|达|人民币)*$", before) and "发票" in discourse.clauses[max(index - 1, 0)].text:
        return Money.TURNOVER
    # A bare figure carries on the list or the total that the clauses before it began.
    if re.match(r"(?:并|及|和|其中)?(?:[共合总累]计|共|计|[数金]额|总|内有|[^，]{0,3}内[有装]|分别|现金|人民币|$)", before):
        for clause in discourse.earlier(index, 4):
            if kind := _kind_in(clause.text):
                return kind
        return Money.TAKEN if _CASH.search(before) else Money.OTHER
    return Money.OTHER


def _kind_in(words: str) -> Money | None:
    kinds = [Money[found.lastgroup or ""] for found in _KIND.finditer(words)]
    if not kinds:
        return None
    if _LOOT_NAMED.search(words) and Money.TAKEN in kinds and kinds[0] not in _GOVERNING:
        return Money.TAKEN
    governing = [kind for kind in kinds if kind in _GOVERNING]
    return governing[-1] if governing else kinds[-1]
