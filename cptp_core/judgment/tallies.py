"""From a charge's mentions of a measure to the one figure that counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cptp_core.judgment.facts import HARMS, Amount, Measure, Money, Part, Role, Unit
from cptp_core.judgment.offences import Offence
from cptp_core.judgment.substances import BREATH, DRUGS
from cptp_core.judgment.totals import TOTALS, add_up, largest, sum_of

_BY_AUTHORITY = (Part.REASONING, Part.FINDINGS, Part.ALLEGED, Part.EVIDENCE)
_ADDED_AS_THEY_ARE = ("甲基苯丙胺", "海洛因", "可卡因")  # their thresholds are the same


def _tellings(amounts: Sequence[Amount]) -> Iterator[list[Amount]]:
    """The amounts of each part that has some, the most authoritative first."""
    for part in _BY_AUTHORITY:
        if told := [a for a in amounts if a.part is part]:
            yield told


def _standing(amounts: Sequence[Amount]) -> list[Amount]:
    """The amounts of the telling that stands."""
    tellings = list(_tellings(amounts))
    if len(tellings) > 1 and tellings[0][0].part is Part.REASONING:
        # The court states the amount as it convicts; later figures belong to its discussion.
        convicting = [a for a in tellings[0] if a.topic.endswith("罪") and a.role is not Role.SHARE]
        settled = [a for a in tellings[0] if a.role is Role.OVERALL]
        return convicting or ([largest(settled)] if settled else tellings[1])
    return tellings[0] if tellings else []


def _total(amounts: Sequence[Amount]) -> Amount | None:
    told = _standing(amounts)
    if not told:
        return None
    if told[0].part is Part.EVIDENCE:  # exhibits repeat each other: only a lone figure is safe
        return replace(told[0], inferred=True) if len({a.value for a in told}) == 1 else None
    total = add_up(told)
    if total.approximate and total.part is Part.REASONING:
        # 6万余元 in the reasoning stands for the story's own figure.
        exact = _total([a for a in amounts if a.part is not Part.REASONING])
        if exact and not exact.summed and total.value < exact.value < _ceiling(total.value):
            return exact
    alleged = [a for a in amounts if a.part is Part.ALLEGED]
    if total.summed and total.part is Part.FINDINGS and alleged:
        # A court finds no more than was charged, and seldom under half: such a sum is misread.
        charged = add_up(alleged)
        if (
            not charged.summed
            and largest(told).value <= charged.value
            and not 0.5 < total.value / charged.value < 1.02
        ):
            return replace(charged, inferred=charged.value not in {a.value for a in told})
    return total


def _ceiling(rough: float) -> float:
    """380余万 is less than 390万."""
    zeros = len(digits := str(int(rough))) - len(digits.rstrip("0"))
    return min(rough + 10.0**zeros, 1.2 * rough)


def money(amounts: list[Amount], offence: Offence) -> Amount | None:
    story = [a for a in amounts if a.part is not Part.EVIDENCE]
    for rank, group in enumerate(offence.money):
        counted = [a for a in story if a.detail in group]
        if rank == 0 and offence.payments_count:
            counted = _with_payments(counted, story)
        if total := _total(counted):
            return replace(total, inferred=total.inferred or total.detail == Money.PAID)
    if total := _total([a for a in amounts if a.detail in offence.money[0]]):
        return total
    # The text names no amount of the offence. The largest sum, or what was paid back, is the best there is.
    unnamed = _standing([a for a in story if a.detail in offence.last_resort])
    return replace(largest(unnamed), inferred=True) if unnamed else None


def _with_payments(named: list[Amount], story: list[Amount]) -> list[Amount]:
    """Where a numbered item says only that money was handed over, that is what was taken."""
    if not named:
        return named
    covered = {a.item for a in named}
    payments = [a for a in story if a.detail == Money.PAID and a.part is not Part.REASONING]
    if (
        not any(a.role in TOTALS for a in named)
        and payments
        and largest(payments).value > 20 * sum(a.value for a in named)
    ):
        covered = set()  # the sum named is a mere fee or interest
    else:
        covered.add(0)
    return sorted([*named, *(a for a in payments if a.item not in covered)], key=lambda a: a.span or (0, 0))


def drugs(amounts: list[Amount]) -> list[Amount]:
    """A total for each kind, the gravest kind first."""
    named = {a.detail for a in _standing(amounts)}
    totals = {
        kind: _total([a for a in amounts if a.detail == kind]) for kind in (*DRUGS, "") if kind in named
    }
    alike = [total for kind, total in totals.items() if total and kind in _ADDED_AS_THEY_ARE]
    together = _total([a for a in amounts if a.detail in _ADDED_AS_THEY_ARE])
    if len(alike) > 1 and together and together.value < 0.99 * sum(a.value for a in alike):
        # A total of two kinds stands under the name of one.
        return [together, *(t for kind, t in totals.items() if t and kind not in _ADDED_AS_THEY_ARE)]
    return [total for total in totals.values() if total]


def blood_alcohol(amounts: list[Amount]) -> Amount | None:
    blood = [a for a in amounts if a.detail != BREATH]
    return next((told[0] for told in _tellings(blood or amounts)), None)


def quantity(amounts: list[Amount], unit: Unit | None) -> Amount | None:
    """Sizes overlap (the area burnt, and the forest in it): the largest stands, or numbered items add up."""
    told = _standing([a for a in amounts if a.detail == unit])
    if not told:
        return None
    if any(a.role in TOTALS and not a.item for a in told) or told[0].part is not Part.FINDINGS:
        return largest(told)
    by_item = {a.item: a for a in sorted(told, key=lambda a: a.value)}
    outside = by_item.pop(0, None)
    return largest([*([outside] if outside else []), *([sum_of(list(by_item.values()))] if by_item else [])])


def casualties(amounts: list[Amount]) -> Iterator[Amount]:
    """Each victim counts once, at the worst harm suffered. `amounts` come with the worst first."""
    worst: dict[str, Measure] = {}
    for amount in amounts:
        if amount.victim and amount.part in (Part.REASONING, Part.FINDINGS):
            worst.setdefault(amount.victim, amount.measure)
    # Nothing worse counts than what the court names as it convicts.
    convicted = next(
        (a.measure for a in amounts if a.part is Part.REASONING and a.topic.endswith("罪")), HARMS[0]
    )
    counted = False
    for measure in HARMS[HARMS.index(convicted) :]:
        same = [a for a in amounts if a.measure is measure and worst.get(a.victim, measure) is measure]
        stated = next(
            _tellings([a for a in same if a.role is Role.TOTAL and a.part is not Part.EVIDENCE]), []
        )
        named = next(_tellings([a for a in same if a.victim and a.part is not Part.REASONING]), [])
        victims = list({a.victim: a for a in named}.values())
        if stated and (stated[0].part is Part.REASONING or largest(stated).value >= len(victims)):
            count = largest(stated)
        elif victims and not (counted and victims[0].part is Part.EVIDENCE):
            count = sum_of(victims)
        elif not counted and (told := next(_tellings(same), None)):
            count = told[0]
        else:
            continue
        counted = True
        graded = next(_tellings([a for a in same if a.detail]), [])
        yield replace(count, detail=min((a.detail for a in graded), default=""))


def times(amounts: list[Amount]) -> Amount | None:
    """As stated for the whole offence; or else as many as the story tells."""
    story = [a for a in amounts if a.part is not Part.EVIDENCE and a.role not in (Role.SHARE, Role.RECALLED)]
    events = next(_tellings([a for a in story if a.role is Role.SINGLE]), [])
    rough = [a for a in story if a.approximate]
    exact = next(_tellings([a for a in story if a.role in TOTALS and not a.approximate]), [])
    if wholes := [a for a in exact if a.part is Part.REASONING or a.role is Role.OVERALL]:
        return max(wholes, key=lambda a: (a.role is Role.OVERALL, a.value))
    if outside := [a for a in exact if not a.item]:
        return largest([add_up(outside), *rough])
    if exact and events and exact[0].part is not events[0].part:
        events = [a for a in story if a.role is Role.SINGLE and a.part is exact[0].part]
    # A count is of all the numbered items if it heads them, or closes them and is about as many.
    closes = len(events) > 1 and any(
        a.item >= events[-1].item and 0 <= a.value - len(events) <= 1 for a in exact
    )
    if any(a.role is Role.HEAD for a in exact) or (closes and len(exact) == 1):
        events = []
    by_scene = {a.item or -a.episode: a for a in sorted([*events, *exact], key=lambda a: a.value)}
    counted = (
        [replace(sum_of(list(by_scene.values())), inferred=bool(events) and not rough)]
        if len(by_scene) > 1
        else exact
    )
    return max([*counted, *rough], key=lambda a: (a.value, not a.summed), default=None)
