"""What counts for one defendant on one charge, out of all that a judgment mentions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cptp_core.judgment.facts import Amount, Circumstance, Factor, Measure, Money, Part, Profile, Stance
from cptp_core.judgment.model import Judgment
from cptp_core.judgment.offences import is_about, names_an_offence, offence_of
from cptp_core.judgment.substances import DRUGS
from cptp_core.judgment.totals import add_up, sum_of

_BY_AUTHORITY = (Part.REASONING, Part.FINDINGS, Part.ALLEGED, Part.EVIDENCE)
_WORST_FIRST = (Measure.DEATHS, Measure.SERIOUS_INJURIES, Measure.MINOR_INJURIES, Measure.SLIGHT_INJURIES)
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

    def mentions(measure: Measure) -> list[Amount]:
        if not offence_of(charge).counts(measure):
            return []
        own = [a for a in judgment.amounts if a.measure is measure and _belongs(a.persons, defendant)]
        return _of_charge(own, charge, [other for other in others if offence_of(other).counts(measure)])

    drugs = _drugs(mentions(Measure.DRUG))
    chosen = [
        _money(mentions(Measure.MONEY), offence_of(charge).money),
        *drugs[:1],
        _blood_alcohol(mentions(Measure.BLOOD_ALCOHOL)),
        *_casualties([a for measure in _WORST_FIRST for a in mentions(measure)]),
        _times(mentions(Measure.TIMES)),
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


def _tellings(amounts: Sequence[Amount]) -> Iterator[list[Amount]]:
    """The amounts of each part that has some, the most authoritative first."""
    for part in _BY_AUTHORITY:
        if told := [a for a in amounts if a.part is part]:
            yield told


def _total(amounts: Sequence[Amount]) -> Amount | None:
    for told in _tellings(amounts):
        if told[0].part is Part.EVIDENCE:  # exhibits repeat each other: only a lone figure is safe
            return told[0] if len({a.value for a in told}) == 1 else None
        if told[0].part is Part.REASONING:
            # The court states the amount as it convicts; later figures belong to its discussion.
            told = [a for a in told if a.topic.endswith("罪")] or (told if len(told) == len(amounts) else [])
            if not told:
                continue
        return add_up(told)
    return None


def _money(amounts: list[Amount], groups: tuple[tuple[Money, ...], ...]) -> Amount | None:
    for group in groups:
        if total := _total([a for a in amounts if a.detail in group]):
            return total
    unlabelled = next(_tellings([a for a in amounts if a.detail == Money.OTHER]), [])
    if groups and Money.TAKEN in groups[0] and len({a.value for a in unlabelled}) == 1:
        return unlabelled[0]  # the only sum in the story of a property offence
    return None


def _drugs(amounts: list[Amount]) -> list[Amount]:
    """A total for each threshold that applies, the gravest first. Heroin and methamphetamine share one."""

    def threshold(amount: Amount) -> int:
        return DRUGS[amount.detail][1] if amount.detail else 0

    totals = [_total([a for a in amounts if threshold(a) == t]) for t in {threshold(a) for a in amounts}]
    return sorted(filter(None, totals), key=lambda a: -a.value / threshold(a) if a.detail else 0)


def _blood_alcohol(amounts: list[Amount]) -> Amount | None:
    blood = [a for a in amounts if not a.detail]
    return next((told[0] for told in _tellings(blood or amounts)), None)


def _casualties(amounts: list[Amount]) -> Iterator[Amount]:
    """Each victim counts once, at the worst harm suffered. `amounts` come with the worst first."""
    worst: dict[str, Measure] = {}
    for amount in amounts:
        if amount.victim and amount.part in (Part.REASONING, Part.FINDINGS):
            worst.setdefault(amount.victim, amount.measure)
    counted = False
    for measure in _WORST_FIRST:
        same = [a for a in amounts if a.measure is measure and worst.get(a.victim, measure) is measure]
        stated = next(_tellings([a for a in same if a.total and a.part is not Part.EVIDENCE]), [])
        named = next(_tellings([a for a in same if a.victim and a.part is not Part.REASONING]), [])
        victims = list({a.victim: a for a in named}.values())
        if stated and (stated[0].part is Part.REASONING or max(a.value for a in stated) >= len(victims)):
            count = max(stated, key=lambda a: a.value)
        elif victims and not (counted and victims[0].part is Part.EVIDENCE):
            count = sum_of(victims)
        elif not counted and (told := next(_tellings(same), None)):
            count = told[0]
        else:
            continue
        counted = True
        graded = next(_tellings([a for a in same if a.detail]), [])
        yield replace(count, detail=min((a.detail for a in graded), default=""))


def _times(amounts: list[Amount]) -> Amount | None:
    told = [a for a in amounts if a.part is not Part.EVIDENCE and not a.breakdown]
    exact = next(_tellings([a for a in told if not a.approximate]), [])
    if exact and (exact[0].part is Part.REASONING or any(a.overall for a in exact) or len(exact) == 1):
        stated = max(exact, key=lambda a: (a.overall, a.value))
    else:
        stated = add_up(exact) if exact else None
    rough = next(_tellings([a for a in told if a.approximate]), [])
    return max(filter(None, (stated, *rough)), key=lambda a: a.value, default=None)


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
