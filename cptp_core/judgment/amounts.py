"""Every amount in the facts and the reasoning, with what it is and whose."""

from collections.abc import Sequence

from cptp_core.judgment.casualties import find_casualties
from cptp_core.judgment.discourse import read_discourse
from cptp_core.judgment.facts import Amount
from cptp_core.judgment.figures import Figures
from cptp_core.judgment.model import Sections
from cptp_core.judgment.money import find_money
from cptp_core.judgment.quantities import find_quantities
from cptp_core.judgment.substances import find_blood_alcohol, find_drugs
from cptp_core.judgment.times import find_times

_FINDERS = (find_money, find_drugs, find_blood_alcohol, find_casualties, find_times, find_quantities)


def find_amounts(text: str, sections: Sections, names: Sequence[str]) -> tuple[Amount, ...]:
    """Every mention, in the text's order. `profile_of` picks or adds up those that count."""
    figures = Figures(read_discourse(text, sections, names))
    return tuple(sorted((a for find in _FINDERS for a in find(figures)), key=lambda a: a.span or (0, 0)))
