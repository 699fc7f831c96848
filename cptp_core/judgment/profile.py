"""What counts for one defendant on one charge, out of all that a judgment mentions."""

from collections.abc import Sequence

from cptp_core.judgment import tallies
from cptp_core.judgment.facts import Amount, Circumstance, Factor, Measure, Money, Part, Profile, Stance
from cptp_core.judgment.model import Judgment
from cptp_core.judgment.offences import is_about, names_an_offence, offence_of

_ABSORBS = {
    Factor.SURRENDER: Factor.CONFESSION,
    Factor.MAJOR_MERIT: Factor.MERIT,
    Factor.RECIDIVISM: Factor.PRIOR_RECORD,
}


def profile_of(judgment: Judgment, defendant: str, charge: str, charges: Sequence[str] = ()) -> Profile:
    """A measure is left out where the text does not give it, or does not tell whose it is.

    `charges` names all of the defendant's charges, for a text that has no verdict to list them.
    """
    listed = (c.name or c.written for s in judgment.sentences if s.defendant == defendant for c in s.charges)
    others = [name for name in charges or listed if name != charge]
    offence = offence_of(charge)

    def mentions(measure: Measure) -> list[Amount]:
        own = [a for a in judgment.amounts if a.measure is measure and _belongs(a.persons, defendant)]
        return _of_charge(own, charge, [other for other in others if offence_of(other).counts(measure)])

    def counted(measure: Measure) -> list[Amount]:
        return mentions(measure) if offence.counts(measure) else []

    sums, weights = counted(Measure.MONEY), counted(Measure.DRUG)
    drugs = tallies.drugs(weights)
    chosen = [
        tallies.money(sums, offence) if sums else None,
        *drugs[:1],
        tallies.blood_alcohol(counted(Measure.BLOOD_ALCOHOL)),
        *tallies.casualties([a for measure in tallies.HARMS for a in counted(measure)]),
        tallies.times(counted(Measure.TIMES), [*weights, *(a for a in sums if a.detail in (Money.TAKEN, Money.VALUE))]),
        tallies.quantity(counted(Measure.QUANTITY), offence.unit),
    ]
    amounts = {amount.measure: amount for amount in chosen if amount}
    return Profile(amounts, _factors(judgment, defendant, charge, others), tuple(drugs[1:]))


def _belongs(persons: tuple[str, ...], defendant: str) -> bool:
    return not persons or not defendant or defendant in persons


def _of_charge(amounts: list[Amount], charge: str, rivals: list[str]) -> list[Amount]:
    """`rivals` are the defendant's other charges to which such an amount could belong."""
    if rivals:
        return [a for a in amounts if is_about(a.topic, charge) and not any(is_about(a.topic, r) for r in rivals)]
    if any(a.topic.endswith("罪") and is_about(a.topic, charge) for a in amounts):
        return [a for a in amounts if not a.topic.endswith("罪") or is_about(a.topic, charge)]
    if any(a.detail == Money.TAKEN and is_about(a.topic, charge) for a in amounts):
        return [a for a in amounts if a.detail != Money.TAKEN or not a.topic or is_about(a.topic, charge)]
    return amounts


def _factors(judgment: Judgment, defendant: str, charge: str, others: list[str]) -> frozenset[Factor]:
    weightiest: dict[Factor, Circumstance] = {}
    for c in sorted(judgment.circumstances, key=_weight):
        confined = names_an_offence(c.topic) and not is_about(f"{c.topic}罪", charge)
        elsewhere = confined and any(is_about(f"{c.topic}罪", other) for other in others)
        if c.stance is not Stance.CLAIMED and _belongs(c.persons, defendant) and not elsewhere:
            weightiest[c.factor] = c
    factors = {factor for factor, c in weightiest.items() if c.stance is Stance.FOUND}
    for person in judgment.defendants:
        if person.name == defendant and person.age_at_offence is not None:
            factors |= {Factor.MINOR} if person.age_at_offence < 18 else set()
            factors |= {Factor.ELDERLY} if person.age_at_offence >= 75 else set()
    return frozenset(factors - {lesser for greater, lesser in _ABSORBS.items() if greater in factors})


def _weight(c: Circumstance) -> tuple[bool, ...]:
    """The reasoning outweighs the story, the court's own words a claim, and a finding a denial."""
    return (
        c.part in (Part.REASONING, Part.PARTIES),
        c.part is not Part.EVIDENCE,
        not c.claimant,
        bool(c.persons),
        c.stance is Stance.FOUND,
    )
