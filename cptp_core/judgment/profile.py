"""What counts for one defendant on one charge, out of all that a judgment mentions."""

from collections.abc import Sequence
from dataclasses import replace

from cptp_core.judgment import tallies
from cptp_core.judgment.claims import DEFENCE
from cptp_core.judgment.facts import (
    HARMS,
    Amount,
    Circumstance,
    Factor,
    Measure,
    Money,
    Part,
    Profile,
    Stance,
    TypedProfile,
)
from cptp_core.judgment.model import Judgment
from cptp_core.judgment.offences import bears_on, is_about, offence_of, speaks_of
from cptp_core.judgment.totals import TOTALS

_ROLES = {Factor.PRINCIPAL, Factor.ACCESSORY}
_ABSORBS = {
    Factor.SURRENDER: Factor.CONFESSION,
    Factor.MAJOR_MERIT: Factor.MERIT,
    Factor.RECIDIVISM: Factor.PRIOR_RECORD,
    Factor.DRUG_RECIDIVISM: Factor.PRIOR_RECORD,
}


def profile_of(judgment: Judgment, defendant: str, charge: str, charges: Sequence[str] = ()) -> Profile:
    """A measure is left out where the text does not give it, or does not tell whose it is.

    `charges` names all of the defendant's charges, for a text that has no verdict to list them.
    """
    for typed in judgment.typed_profiles:
        if (typed.defendant, typed.charge) == (defendant, charge):
            return typed.profile
    listed = (c.name or c.written for s in judgment.sentences if s.defendant == defendant for c in s.charges)
    others = [name for name in charges or listed if name != charge]
    offence = offence_of(charge)

    def is_anothers(amount: Amount) -> bool:
        return amount.measure is Measure.TIMES and bool(amount.topic) and not is_about(amount.topic, charge)

    def counted(measure: Measure) -> list[Amount]:
        if not offence.counts(measure):
            return []
        mentions = [a for a in judgment.amounts if a.measure is measure]
        own = [a for a in mentions if _belongs(a.persons, defendant) and offence.takes(a)]
        if all(a.part in (Part.ARGUMENT, Part.EVIDENCE) for a in own):
            # The story of a joint offence need not name each defendant beside the figure.
            joint = [replace(a, inferred=True) for a in mentions if offence.takes(a) and not is_anothers(a)]
            own = joint if len(joint) > len(own) else own
        return _of_charge(own, charge, others, shared=len(judgment.defendants) > 1)

    sums, drugs = counted(Measure.MONEY), tallies.drugs(counted(Measure.DRUG))
    chosen = [
        tallies.money(sums, offence) if sums else None,
        *drugs[:1],
        tallies.blood_alcohol(counted(Measure.BLOOD_ALCOHOL)),
        *tallies.casualties([a for measure in HARMS for a in counted(measure)]),
        tallies.times(counted(Measure.TIMES)),
        tallies.quantity(counted(Measure.QUANTITY), offence.unit),
    ]
    amounts = {amount.measure: amount for amount in chosen if amount}
    return Profile(amounts, _factors(judgment, defendant, charge, others), tuple(drugs[1:]))


def with_profile(judgment: Judgment, defendant: str, charge: str, profile: Profile) -> Judgment:
    """The judgment with a reviewer's profile in place of the one read."""
    kept = (t for t in judgment.typed_profiles if (t.defendant, t.charge) != (defendant, charge))
    typed = replace(profile, factors=_counted_once(profile.factors), corrected=True)
    return replace(judgment, typed_profiles=(*kept, TypedProfile(defendant, charge, typed)))


def _belongs(persons: tuple[str, ...], defendant: str) -> bool:
    return not persons or not defendant or defendant in persons


def _of_charge(amounts: list[Amount], charge: str, others: list[str], *, shared: bool) -> list[Amount]:
    """`others` are the defendant's other charges. In a `shared` trial, there are other people's too."""

    def is_its(amount: Amount) -> bool:
        rivals = [other for other in others if offence_of(other).takes(amount)]
        # 贪污罪 and 职务侵占罪 are told in the same words: only their names tell them apart.
        if rivals and all(_likeness(amount.topic, charge) > _likeness(amount.topic, r) for r in rivals):
            return True
        if any(is_about(amount.topic, rival) for rival in rivals):
            return False
        if is_about(amount.topic, charge):
            return True
        if rivals:
            return amount.measure in HARMS and offence_of(charge).is_harm
        if amount.topic.endswith("罪"):
            return not headed
        # Under another deed, a sum taken or a total is someone else's if this charge has its own.
        rivalled = (took and amount.detail == Money.TAKEN) or (shared and totalled and _sums_up(amount))
        return not (amount.topic and rivalled)

    own = [a for a in amounts if is_about(a.topic, charge)]
    headed = any(a.topic.endswith("罪") for a in own)
    took, totalled = any(a.detail == Money.TAKEN for a in own), any(map(_sums_up, own))
    return list(filter(is_its, amounts))


def _likeness(topic: str, charge: str) -> int:
    """2 for the charge's own name, 1 for a selection from it (非法持有枪支罪), else 0."""
    return (topic == charge) + (topic.endswith("罪") and set(topic) <= set(charge))


def _sums_up(amount: Amount) -> bool:
    return amount.role in TOTALS and not amount.item and amount.measure not in HARMS


def _factors(judgment: Judgment, defendant: str, charge: str, others: list[str]) -> frozenset[Factor]:
    weightiest: dict[Factor, Circumstance] = {}
    for c in sorted(judgment.circumstances, key=_weight):
        elsewhere = c.topic and not speaks_of(c.topic, charge) and any(speaks_of(c.topic, o) for o in others)
        # Where no court has spoken, the prosecution's word stands.
        stands = c.stance is not Stance.CLAIMED or (
            judgment.sections.reasoning is None and c.claimant != DEFENCE
        )
        if stands and _belongs(c.persons, defendant) and bears_on(c.factor, charge) and not elsewhere:
            weightiest[c.factor] = c
    factors = {factor for factor, c in weightiest.items() if c.stance is not Stance.REJECTED}
    if factors >= _ROLES:
        ranks = {role: _rank(weightiest[role], charge) for role in _ROLES}
        factors -= {role for role in _ROLES if ranks[role] < max(ranks.values())}
    for person in judgment.defendants:
        if person.name == defendant and person.age_at_offence is not None:
            factors |= {Factor.MINOR} if person.age_at_offence < 18 else set()
            factors |= {Factor.ELDERLY} if person.age_at_offence >= 75 else set()
    return _counted_once(frozenset(factors))


def _rank(role: Circumstance, charge: str) -> tuple[bool, ...]:
    """This court's word overrules another's, and a role in this charge a general one. Equals both stand."""
    return role.part is Part.REASONING, speaks_of(role.topic, charge)


def _counted_once(factors: frozenset[Factor]) -> frozenset[Factor]:
    return factors - {lesser for greater, lesser in _ABSORBS.items() if greater in factors}


def _weight(c: Circumstance) -> tuple[bool, ...]:
    """The reasoning outweighs the story, the court's own words a claim, and a finding a denial."""
    return (
        c.part in (Part.REASONING, Part.PARTIES),
        c.part not in (Part.EVIDENCE, Part.ALLEGED),
        not c.claimant,
        bool(c.persons),
        c.stance is Stance.FOUND and c.factor is not Factor.VICTIM_FAULT,  # on which the last word stands
    )
