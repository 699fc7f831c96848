"""The amounts and circumstances that bear on a sentence."""

from dataclasses import dataclass, field
from enum import StrEnum

from cptp_core.text.span import Span


class Measure(StrEnum):
    MONEY = "money"  # yuan
    DRUG = "drug"  # grams
    BLOOD_ALCOHOL = "blood-alcohol"  # mg per 100 ml
    DEATHS = "deaths"
    SERIOUS_INJURIES = "serious-injuries"  # 重伤
    MINOR_INJURIES = "minor-injuries"  # 轻伤
    SLIGHT_INJURIES = "slight-injuries"  # 轻微伤
    TIMES = "times"
    QUANTITY = "quantity"  # of whatever else decides a charge: `detail` is a `Unit`


HARMS = (Measure.DEATHS, Measure.SERIOUS_INJURIES, Measure.MINOR_INJURIES, Measure.SLIGHT_INJURIES)
"""The gravest first."""


class Factor(StrEnum):
    SURRENDER = "surrender"  # 自首
    CONFESSION = "confession"  # 坦白
    COURT_ADMISSION = "court-admission"  # 当庭自愿认罪
    PLEA = "plea"  # 认罪认罚
    MERIT = "merit"  # 立功
    MAJOR_MERIT = "major-merit"  # 重大立功
    RESTITUTION = "restitution"  # 退赃、退赔
    COMPENSATION = "compensation"  # 赔偿
    FORGIVENESS = "forgiveness"  # 谅解
    RECONCILIATION = "reconciliation"  # 刑事和解
    PRINCIPAL = "principal"  # 主犯
    ACCESSORY = "accessory"  # 从犯
    COERCED = "coerced"  # 胁从犯
    ATTEMPT = "attempt"  # 未遂
    PREPARATION = "preparation"  # 预备
    DISCONTINUATION = "discontinuation"  # 中止
    MINOR = "minor"  # 未成年人犯罪
    ELDERLY = "elderly"  # 已满七十五周岁
    PREGNANT = "pregnant"
    DEAF_OR_BLIND = "deaf-or-blind"  # 又聋又哑的人或者盲人
    DIMINISHED_CAPACITY = "diminished-capacity"  # 限制刑事责任能力
    EXCESSIVE_DEFENCE = "excessive-defence"  # 防卫过当、避险过当
    VICTIM_FAULT = "victim-fault"  # 被害人过错
    RECIDIVISM = "recidivism"  # 累犯
    DRUG_RECIDIVISM = "drug-recidivism"  # 毒品再犯
    PRIOR_RECORD = "prior-record"  # 前科
    FLIGHT = "flight"  # 肇事后逃逸
    UNDER_SENTENCE = "under-sentence"  # offended on probation, on parole or while serving a sentence
    RINGLEADER = "ringleader"  # 首要分子
    HOME_ENTRY = "home-entry"  # 入户
    WEAPON = "weapon"  # 持械、携带凶器
    PICKPOCKETING = "pickpocketing"  # 扒窃
    CHILD_VICTIM = "child-victim"  # under 18
    GANG_RAPE = "gang-rape"  # 轮奸
    SOLICITED = "solicited"  # 索贿
    TELECOM = "telecom"  # 电信网络诈骗
    FULL_FAULT = "full-fault"  # 负事故全部责任


class Stance(StrEnum):
    FOUND = "found"  # stated as a fact, or a claim that the court accepts
    CLAIMED = "claimed"  # a party's claim that the court leaves unanswered
    REJECTED = "rejected"  # negated, or a claim that the court refuses


class Part(StrEnum):
    """Who is speaking at a place in a judgment."""

    PARTIES = "parties"
    ALLEGED = "alleged"  # an accusation, or a lower court's account, that this court tells afresh
    ARGUMENT = "argument"  # a party's case
    EVIDENCE = "evidence"
    FINDINGS = "findings"  # the account of the facts that stands
    REASONING = "reasoning"


class Money(StrEnum):
    """What a sum is: the `detail` of an amount of money."""

    TAKEN = "taken"  # stolen, swindled, embezzled, or given or received as a bribe
    VALUE = "value"  # of goods
    LOSS = "loss"
    TAX = "tax"
    TURNOVER = "turnover"  # 经营数额、销售金额
    STAKES = "stakes"  # 赌资
    GAIN = "gain"  # 获利、违法所得, or a share of the loot
    PRICE = "price"  # of drugs, or of loot when sold
    PAID = "paid"  # lent, transferred or withdrawn: it changed hands, and the text says no more
    COMPENSATION = "compensation"
    RESTITUTION = "restitution"  # returned or recovered
    SEIZED = "seized"
    FINE = "fine"
    INCIDENTAL = "incidental"  # a rate, interest, a balance or a threshold
    OTHER = "other"  # the text does not say


class Role(StrEnum):
    """How a figure stands to the others."""

    SINGLE = "single"
    TOTAL = "total"  # 共计, 致二人死亡
    HEAD = "head"  # sums up the events told after it: …。具体如下
    OVERALL = "overall"  # of the whole offence: 综上, or as the charge is put
    SHARE = "share"  # part of another figure: 其中
    RECALLED = "recalled"  # told before: 该5万元, 交代了收受5万元


class Unit(StrEnum):
    """What a quantity counts."""

    GUNS = "guns"
    MU = "mu"  # of land: a fifteenth of a hectare
    CUBIC_METRES = "cubic-metres"  # of timber
    PLANTS = "plants"
    ANIMALS = "animals"
    TONNES = "tonnes"  # of waste
    CARDS = "cards"
    PAPERS = "papers"  # certificates and seals
    PEOPLE = "people"
    HOURS = "hours"  # of confinement


@dataclass(frozen=True, slots=True)
class Amount:
    measure: Measure
    value: float
    span: Span | None = None
    detail: str = ""  # a `Money`, a `Unit`, the drug's kind (甲基苯丙胺) or the injury's grade (一级)
    persons: tuple[str, ...] = ()  # the defendants that it belongs to; empty for all of them
    part: Part = Part.FINDINGS
    topic: str = ""  # the words that tie it to a charge, such as 窃得 or 受贿罪
    item: int = 0  # amounts under one numbered item of the story have the same number; 0 outside any
    episode: int = 0  # likewise for one dated event
    role: Role = Role.SINGLE
    victim: str = ""
    approximate: bool = False  # 余, 约, 多次
    summed: bool = False  # in a profile: added up here, not stated; `span` is then the largest item
    inferred: bool = False  # in a profile: the best figure there is, but not called the offence's amount


@dataclass(frozen=True, slots=True)
class Circumstance:
    factor: Factor
    stance: Stance = Stance.FOUND
    span: Span | None = None
    persons: tuple[str, ...] = ()
    claimant: str = ""  # "defence" or "prosecution"
    part: Part = Part.FINDINGS
    topic: str = ""  # the charge that it is confined to, as written


@dataclass(frozen=True, slots=True)
class Profile:
    """What counts against or for one defendant on one charge. An absent measure is unknown.

    Nothing counts twice: surrender absorbs confession, major merit absorbs merit, and recidivism of
    either kind absorbs a prior record.
    """

    amounts: dict[Measure, Amount] = field(default_factory=dict, hash=False)
    factors: frozenset[Factor] = frozenset()
    other_drugs: tuple[Amount, ...] = ()  # kinds with other thresholds than that in `amounts`
    corrected: bool = False  # typed by the reviewer


@dataclass(frozen=True, slots=True)
class TypedProfile:
    """A reviewer's correction of what was read."""

    defendant: str
    charge: str
    profile: Profile
