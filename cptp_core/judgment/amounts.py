"""Every amount in the facts and the reasoning, with what it is and whose."""

from collections.abc import Sequence

from cptp_core.judgment.casualties import find_casualties
from cptp_core.judgment.discourse import read_discourse
from cptp_core.judgment.facts import HARMS, Amount, Measure
from cptp_core.judgment.figures import Figures
from cptp_core.judgment.model import Sections
from cptp_core.judgment.money import find_money
from cptp_core.judgment.offences import offence_of
from cptp_core.judgment.quantities import find_quantities
from cptp_core.judgment.substances import find_blood_alcohol, find_drugs
from cptp_core.judgment.times import find_times

_FINDERS = {
    (Measure.MONEY,): find_money,
    (Measure.DRUG,): find_drugs,
    (Measure.BLOOD_ALCOHOL,): find_blood_alcohol,
    HARMS: find_casualties,
    (Measure.TIMES,): find_times,
    (Measure.QUANTITY,): find_quantities,
}


def find_amounts(
    text: str, sections: Sections, names: Sequence[str], charges: Sequence[str] = ()
) -> tuple[Amount, ...]:
    """Every mention, in the text's order. `profile_of` picks or adds up those that count.

    With `charges`, only the measures that count for one of them are sought.
    """
    wanted = {m for m in Measure if not charges or any(offence_of(charge).counts(m) for charge in charges)}
    finders = (find for measures, find in _FINDERS.items() if wanted.intersection(measures))
    figures = Figures(read_discourse(text, sections, names))
    return tuple(sorted((a for find in finders for a in find(figures)), key=lambda a: a.span or (0, 0)))
