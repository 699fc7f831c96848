"""Which amounts bear on which charge, and the words that tie an amount to one."""

import re
from dataclasses import dataclass
from functools import lru_cache

from cptp_core.judgment.facts import HARMS, Amount, Factor, Measure, Money, Unit
from cptp_core.text.patterns import lazy

_TAKEN = (Money.TAKEN, Money.VALUE)
_PROPERTY = (_TAKEN, (Money.LOSS,), (Money.PAID, Money.TURNOVER))
_TRADE = (
    (Money.TURNOVER, Money.VALUE),
    (Money.TAKEN, Money.STAKES),
    (Money.PRICE,),
    (Money.PAID,),
    (Money.GAIN,),
)
_DAMAGE = ((Money.LOSS, Money.VALUE),)
_ANY_SUM = (Money.OTHER, Money.RESTITUTION, Money.GAIN, Money.PRICE, Money.PAID)
_HARM = frozenset(HARMS)
_DRUG = frozenset({Measure.DRUG})


@dataclass(frozen=True, slots=True)
class Offence:
    names: str  # a pattern for the charges' names
    deeds: str  # a pattern for the words in which it is told
    money: tuple[tuple[Money, ...], ...] = ()  # what counts: the first of these groups that is stated
    others: frozenset[Measure] = frozenset()
    last_resort: tuple[Money, ...] = ()  # sums from which the amount is inferred where none is named
    payments_count: bool = False  # whether money handed over is money taken
    unit: Unit | None = None
    is_harm: bool = False  # a death or injury that the text ties to no charge is this one's

    def counts(self, measure: Measure) -> bool:
        special = {Measure.MONEY: self.money, Measure.QUANTITY: self.unit, Measure.TIMES: True}
        return bool(special.get(measure, measure in self.others))

    def takes(self, amount: Amount) -> bool:
        if amount.measure is Measure.MONEY:
            return any(amount.detail in group for group in (*self.money, self.last_resort))
        return (
            amount.detail == self.unit if amount.measure is Measure.QUANTITY else self.counts(amount.measure)
        )


def _swindle(names: str, deeds: str, others: frozenset[Measure] = frozenset()) -> Offence:
    return Offence(names, deeds, _PROPERTY, others, _ANY_SUM, payments_count=True)


_OFFENCES = (  # the first that matches
    Offence("容留他人吸毒", "容留|吸[食毒]|提供场所", unit=Unit.PEOPLE),
    Offence("非法持有毒品", "持有", others=_DRUG),
    Offence("植物", "种植|采伐", unit=Unit.PLANTS),
    Offence("毒品|贩毒", "贩卖|贩毒|出售|[卖售]给|运输", others=_DRUG),
    Offence("枪支", "枪", unit=Unit.GUNS),
    Offence("农用地|土地", "占用", unit=Unit.MU),
    Offence("林木", "伐", unit=Unit.CUBIC_METRES),
    Offence("狩猎|野生动物", "猎|捕", unit=Unit.ANIMALS),
    Offence("污染环境", "排放|倾倒", ((Money.LOSS,),), unit=Unit.TONNES),
    Offence("信用卡管理|信用卡信息", "持有", unit=Unit.CARDS),
    Offence("印章|证件", "伪造", unit=Unit.PAPERS),
    Offence("非法拘禁", "拘禁", others=_HARM, unit=Unit.HOURS),
    Offence("危险驾驶|危险方法", "驾驶", others=_HARM | {Measure.BLOOD_ALCOHOL}),
    Offence("交通肇事", "驾驶", others=_HARM | {Measure.BLOOD_ALCOHOL}, is_harm=True),
    Offence("伤害", "伤害", others=_HARM, is_harm=True),
    Offence("杀人|致人死亡|致人重伤", "杀", others=_HARM, is_harm=True),
    Offence("斗殴", "斗殴", others=_HARM),
    Offence("强奸|猥亵", "强奸|奸淫|猥亵", others=_HARM),
    Offence("妨害公务|袭警", "执行职务|执法", others=_HARM),
    Offence("行医|虐待|遗弃|侵入住宅|逼供|暴力|拐卖|抛物", "行医|虐待", others=_HARM),
    Offence("掩饰|隐瞒|洗钱", "收购|掩饰", ((Money.VALUE,), (Money.TAKEN,), (Money.PRICE, Money.PAID))),
    Offence("盗窃", "盗|窃|偷|扒", _PROPERTY, last_resort=_ANY_SUM),
    Offence("抢劫", "抢劫|劫取|劫得|抢走|抢得", _PROPERTY, _HARM, (Money.OTHER,)),
    Offence("抢夺|哄抢", "抢夺|夺取|抢走|抢得", _PROPERTY, _HARM, (Money.OTHER,)),
    _swindle("敲诈勒索|绑架", "敲诈|勒索|索要|索取", _HARM),
    Offence("虚开|税|走私普通", "虚开|税", ((Money.TAX,), (Money.TAKEN, Money.TURNOVER))),
    _swindle("骗取贷款|发放贷款", "骗|贷款"),
    _swindle("诈骗|招摇撞骗", "骗|透支"),
    _swindle("吸收公众存款", "吸收|集资"),
    Offence("传销", "发展", _PROPERTY, unit=Unit.PEOPLE),
    Offence(
        "受贿",
        "受贿|收受|索[取要贿]|送给|所送|好处费|贿赂",
        (_TAKEN, (Money.GAIN,), (Money.PAID,)),
        last_resort=_ANY_SUM,
    ),
    Offence("行贿|介绍贿赂", "行贿|送给|好处费|贿赂", (_TAKEN, (Money.PAID,)), last_resort=(Money.OTHER,)),
    Offence(
        "贪污|侵占|私分", "贪污|侵吞|侵占|套取|骗|私分|截留|[占据]为己有|窃", _PROPERTY, last_resort=_ANY_SUM
    ),
    _swindle("挪用", "挪"),
    Offence("劳动报酬|拒不执行", "拖欠|拒不", (_TAKEN, (Money.PAID, Money.LOSS)), last_resort=_ANY_SUM),
    Offence("赌", "赌|抽头", ((Money.STAKES,), (Money.GAIN,))),
    Offence("卖淫", "卖淫", ((Money.GAIN,),)),
    Offence("帮助信息网络", "结算|流水", ((Money.TURNOVER, Money.TAKEN, Money.PAID),)),
    Offence(
        "非法经营|商标|伪劣|著作权|销售|强迫交易|非法采矿", "销售|经营", _TRADE, last_resort=(Money.OTHER,)
    ),
    Offence("失火|放火", "损失", ((Money.LOSS, Money.VALUE),), _HARM, unit=Unit.MU),
    Offence("滥用职权|玩忽职守|事故|爆炸罪", "损失", ((Money.LOSS, Money.TAX),), _HARM),
    Offence("毁坏|破坏", "毁|砸|损坏|损失", _DAMAGE, _HARM),
    Offence("寻衅滋事", "毁|砸|损坏|损失", _DAMAGE, _HARM),
    Offence("窝藏|包庇|作证", "窝藏|包庇"),
)
_ANY_OTHER = Offence("", "$^")

# These are features of an offence, and count only for the charges that they aggravate.
_FEATURES = {
    Factor.FLIGHT: "交通肇事|危险驾驶|危险方法",
    Factor.FULL_FAULT: "交通肇事|危险驾驶",
    Factor.HOME_ENTRY: "盗窃|抢劫|抢夺|强奸",
    Factor.WEAPON: "伤害|杀人|斗殴|寻衅|抢劫|抢夺|拘禁|绑架|强奸|妨害公务|袭警|敲诈",
    Factor.PICKPOCKETING: "盗窃",
    Factor.CHILD_VICTIM: "强奸|猥亵|伤害|杀人|抢劫|寻衅|拘禁|绑架|卖淫|虐待",
    Factor.GANG_RAPE: "强奸",
    Factor.SOLICITED: "受贿",
    Factor.TELECOM: "^诈骗",
}

DEEDS = lazy(
    "盗|窃|偷|扒|抢劫|劫取|劫得|抢走|抢得|抢夺|夺取|敲诈|勒索|虚开|骗|透支|吸收|受贿|收受|索[贿取]|所送|送给|好处费|行贿|贪污|侵吞|侵占"
    "|套取|私分|截留|占为己有|据为己有|挪|赌|抽头|容留|提供场所|贩卖|贩毒|卖给|售给|持有(?=毒品|甲基|海洛|冰毒)|收购|砸|毁|损坏"
    "|伤害|杀|斗殴|强奸|奸淫|猥亵|拘禁"
)
"""Any word that tells which offence is spoken of."""


@lru_cache(maxsize=4096)
def offence_of(charge: str) -> Offence:
    return next((offence for offence in _OFFENCES if re.search(offence.names, charge)), _ANY_OTHER)


@lru_cache(maxsize=4096)
def is_about(topic: str, charge: str) -> bool:
    """Whether an amount's topic, a charge's name or a deed, can be this charge."""
    offence = offence_of(charge)
    if not topic.endswith("罪"):
        return bool(re.search(offence.deeds, topic))
    return offence_of(topic) is offence


def speaks_of(words: str, charge: str) -> bool:
    """Whether the words name this charge's offence, perhaps among others: 抢劫、强奸犯罪."""
    return names_an_offence(charge) and bool(re.search(offence_of(charge).names, words))


def bears_on(factor: Factor, charge: str) -> bool:
    return bool(re.search(_FEATURES.get(factor, ""), charge))


def names_an_offence(words: str) -> bool:
    return offence_of(words) is not _ANY_OTHER
