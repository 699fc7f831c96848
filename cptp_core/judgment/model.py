"""A judgment as read. Every span points into `Judgment.text`; what is unknown is None."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from cptp_core.judgment.facts import Amount, Circumstance, TypedProfile
from cptp_core.judgment.terms import Duration, Term
from cptp_core.messages import Message
from cptp_core.text.span import Span


class Kind(StrEnum):
    FIRST_INSTANCE = "first-instance"
    SECOND_INSTANCE = "second-instance"
    INDICTMENT = "indictment"
    FACTS = "facts"
    OTHER_CRIMINAL = "other-criminal"  # a commutation, a notice or a ruling that leaves no sentence
    NOT_CRIMINAL = "not-criminal"


@dataclass(frozen=True, slots=True)
class Sections:
    parties: Span | None = None  # from the start to 审理终结
    facts: Span | None = None  # from there to 本院认为: accusation, defence, findings and evidence
    reasoning: Span | None = None
    verdict: Span | None = None  # after 判决如下, up to the notice on appeal


@dataclass(frozen=True, slots=True)
class Supplements:
    """The supplementary penalties of a charge or of a combined sentence."""

    fine: float | None = None  # yuan
    confiscation: bool = False
    rights_lost: Duration | None = None
    rights_lost_for_life: bool = False


@dataclass(frozen=True, slots=True)
class Charge:
    name: str | None  # today's official name; None if the written one matches no charge
    written: str
    term: Term | None  # None if it could not be read
    supplements: Supplements = Supplements()
    span: Span | None = None
    remaining: bool = False  # of a carried charge: the term is what is left to serve


@dataclass(frozen=True, slots=True)
class Sentence:
    """What the verdict gives one natural person."""

    defendant: str
    charges: tuple[Charge, ...]
    total: Term | None  # to be served, an earlier sentence merged in included
    probation: Duration | None = None
    supplements: Supplements = Supplements()
    carried: tuple[Charge, ...] = ()  # from an earlier judgment
    probation_revoked: bool = False
    starts: date | None = None
    ends: date | None = None
    credited_days: int | None = None
    span: Span | None = None
    unread: tuple[Span, ...] = ()  # words of this sentence that were not understood
    parole_revoked: bool = False
    then_served: Term | None = None  # a second penalty in the total, such as 管制 after custody


@dataclass(frozen=True, slots=True)
class Conviction:
    """An earlier conviction."""

    charge: str | None
    term: Term | None
    sentenced: date | None = None
    released: date | None = None
    probation: Duration | None = None
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class Restraint:
    """A period before judgment, in this case."""

    kind: str  # "custody", "bail" or "residence"
    start: date
    end: date | None = None
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class Recommendation:
    """The prosecutor's recommended sentence; a single figure has `low == high`."""

    low: Term | None
    high: Term | None
    probation: bool = False
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class Defendant:
    name: str
    aliases: tuple[str, ...] = ()
    born: date | None = None
    age_at_offence: int | None = None
    convictions: tuple[Conviction, ...] = ()
    restraints: tuple[Restraint, ...] = ()
    recommended: Recommendation | None = None
    span: Span | None = None


class Outcome(StrEnum):
    """What an appeal does with the sentences below."""

    UPHELD = "upheld"  # or the appeal is withdrawn, or changes only the civil award or the proceeds
    CHANGED = "changed"
    REMANDED = "remanded"  # or the case is ended without a verdict


@dataclass(frozen=True, slots=True)
class Appeal:
    first_instance: tuple[Sentence, ...] = ()
    appellants: tuple[str, ...] = ()  # the defendants who appealed
    protested: bool = False  # by the prosecution, or on a private prosecutor's appeal
    new_facts: Span | None = None
    outcome: Outcome = Outcome.UPHELD


@dataclass(frozen=True, slots=True)
class Judgment:
    text: str
    kind: Kind
    sections: Sections = Sections()
    sentences: tuple[Sentence, ...] = ()  # after an appeal, those that stand
    defendants: tuple[Defendant, ...] = ()
    units: tuple[Sentence, ...] = ()
    acquitted: tuple[str, ...] = ()
    appeal: Appeal | None = None
    court: str | None = None
    case_number: str | None = None
    decided: date | None = None
    first_offence: date | None = None
    last_offence: date | None = None
    amounts: tuple[Amount, ...] = ()
    circumstances: tuple[Circumstance, ...] = ()
    slips: tuple[Message, ...] = ()  # such as a name spelt in two ways
    unread: tuple[Span, ...] = ()  # words of the verdict that belong to no sentence read
    corrected: bool = False  # the reading is the reviewer's own, in whole or in part
    typed_profiles: tuple[TypedProfile, ...] = ()  # the reviewer's corrections of amounts and circumstances
