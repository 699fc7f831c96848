"""Which amounts bear on which charge, and the words that tie an amount to one."""

import re
from dataclasses import dataclass
from functools import cache

from cptp_core.judgment.facts import Measure, Money

_TAKEN = (Money.TAKEN, Money.VALUE)
_PROPERTY = (_TAKEN, (Money.LOSS,))
_TRADE = ((Money.TURNOVER, Money.VALUE), (Money.PRICE,), (Money.GAIN,))
_HARM = frozenset({Measure.DEATHS, Measure.SERIOUS_INJURIES, Measure.MINOR_INJURIES, Measure.SLIGHT_INJURIES})
_NONE: frozenset[Measure] = frozenset()


@dataclass(frozen=True, slots=True)
class Offence:
    names: str  # a pattern for the charges' names
    deeds: str  # a pattern for the words in which it is told
    money: tuple[tuple[Money, ...], ...] = ()  # what counts: the first of these groups that is stated
    others: frozenset[Measure] = _NONE

    def counts(self, measure: Measure) -> bool:
        return bool(self.money) if measure is Measure.MONEY else measure in self.others | {Measure.TIMES}


_OFFENCES = (  # the first that matches
    Offence("容留他人吸毒", "容留"),
    Offence("非法持有毒品", "持有", others=frozenset({Measure.DRUG})),
    Offence("毒品(?!原植物)|贩毒", "贩卖|贩毒|出售|卖给|运输", others=frozenset({Measure.DRUG})),
    Offence("危险驾驶|交通肇事|危险方法", "驾驶", others=_HARM | {Measure.BLOOD_ALCOHOL}),
    Offence("掩饰|隐瞒|洗钱", "收购|掩饰", ((Money.VALUE,), (Money.TAKEN,), (Money.PRICE,))),
    Offence("盗窃", "盗|窃|偷", _PROPERTY),
    Offence("抢劫", "抢劫|劫取|劫得|抢走|抢得", _PROPERTY, _HARM),
    Offence("抢夺|哄抢", "抢夺|夺取|抢走|抢得", _PROPERTY, _HARM),
    Offence("敲诈勒索|绑架", "敲诈|勒索|索要|索取", _PROPERTY, _HARM),
    Offence("虚开|税|走私普通", "虚开|税", ((Money.TAX,), (Money.TAKEN, Money.TURNOVER))),
    Offence("骗取贷款|发放贷款", "骗|贷款", _PROPERTY),
    Offence("诈骗|招摇撞骗", "骗|透支", _PROPERTY),
    Offence("吸收公众存款|传销", "吸收|集资", _PROPERTY),
    Offence("受贿", "受贿|收受|索[取要贿]|送给|所送|好处费|贿赂", (_TAKEN, (Money.GAIN,))),
    Offence("行贿|介绍贿赂", "行贿|送给|好处费|贿赂", (_TAKEN,)),
    Offence("贪污|侵占|私分", "贪污|侵吞|侵占|套取|骗|私分|截留|[占据]为己有|窃", _PROPERTY),
    Offence("挪用", "挪", (_TAKEN,)),
    Offence("劳动报酬|拒不执行", "拖欠|拒不", (_TAKEN,)),
    Offence("赌", "赌|抽头", ((Money.STAKES,), (Money.GAIN,))),
    Offence("非法经营|商标|伪劣|著作权|销售|强迫交易|非法采矿", "销售|经营", _TRADE),
    Offence("滥用职权|玩忽职守|事故|失火|放火|爆炸罪", "损失", ((Money.LOSS,),), _HARM),
    Offence("毁坏|破坏|寻衅滋事", "毁|砸|损坏|损失", ((Money.LOSS, Money.VALUE), (Money.TAKEN,)), _HARM),
)
_ANY_OTHER = Offence("", "殴打|打伤|砍|捅", others=_HARM)

DEEDS = re.compile(
    "盗|窃|偷|抢劫|劫取|劫得|抢走|抢得|抢夺|夺取|敲诈|勒索|虚开|骗|透支|吸收|受贿|收受|索[贿取]|所送|送给|好处费|行贿|贪污|侵吞|侵占"
    "|套取|私分|截留|[占据]为己有|挪|赌|抽头|容留|贩卖|贩毒|卖给|持有(?=毒品|甲基|海洛|冰毒)|收购|砸|毁|损坏"
)
"""Any word that tells which offence is spoken of."""


@cache
def offence_of(charge: str) -> Offence:
    return next((offence for offence in _OFFENCES if re.search(offence.names, charge)), _ANY_OTHER)


def is_about(topic: str, charge: str) -> bool:
    """Whether an amount's topic, a charge's name or a deed, can be this charge."""
    offence = offence_of(charge)
    if not topic.endswith("罪"):
        return bool(re.search(offence.deeds, topic))
    return offence_of(topic) is offence


def names_an_offence(words: str) -> bool:
    return offence_of(words) is not _ANY_OTHER or bool(re.search("伤害|杀人|斗殴|拘禁|强奸", words))
