"""The docket's order: law errors, then deviations, then what could not be read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cptp_core.docket.queue import Failed
from cptp_core.log.model import Case, Trouble, is_undecided, trouble_of, worst_first


def docket(cases: Iterable[Case], failures: Iterable[Failed]) -> list[Case | Failed]:
    """Erased cases are left out, and drafts that have a later one come last."""
    cases = [case for case in cases if not case.erased]
    outdated = {case.revises for case in cases}
    current = sorted((case for case in cases if case.key not in outdated), key=worst_first)
    split = sum(trouble_of(case) <= Trouble.UNREAD for case in current)
    return [*current[:split], *failures, *current[split:], *(case for case in cases if case.key in outdated)]


def undecided_in(cases: Sequence[Case]) -> list[Case]:
    """A draft that has a later one needs no decision."""
    outdated = {case.revises for case in cases if not case.erased}
    return [case for case in cases if is_undecided(case) and case.key not in outdated]


def without_estimate(case: Case) -> Case:
    """For a reviewer who forms their own view first: neither a line nor its place may give the flag away."""
    return replace(case, flags=0, lowest_s=None) if is_undecided(case) else case
