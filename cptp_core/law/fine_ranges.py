"""The range of a fine, from the statute or an interpretation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from cptp_core.judgment.facts import Amount, Factor, Measure, Money
from cptp_core.judgment.model import Charge
from cptp_core.judgment.terms import Term
from cptp_core.law.bands import Band
from cptp_core.law.case import Case
from cptp_core.law.general import CODE_IN_FORCE, provision
from cptp_core.law.tables import read_table
from cptp_core.law.wording import say, yuan
from cptp_core.messages import Message
from cptp_core.text.span import Span

_LIFE = 181  # months, in the table
_BASES = {
    "销售金额": Money.TURNOVER,
    "违法所得": Money.GAIN,
    "偷逃应缴税额": Money.TAX,
    "骗取税款": Money.TAX,
}
_ROUGHLY = 1.1  # the most that 余 or 约 is taken to add


@dataclass(frozen=True, slots=True)
class FineRange:
    """In yuan. A limit that rests on the amount of the offence has that amount's span."""

    low: float
    high: float
    citation: str
    span: Span | None = None
    amount: float = 0
    share: float = 0  # of `amount`, for the lower limit
    times: float = 0  # and for the upper
    unmeasured: str = ""  # the amount that a limit rests on, where it was not found

    @property
    def low_words(self) -> Message:
        return self._limit(self.low, self.share)

    @property
    def high_words(self) -> Message:
        return self._limit(self.high, self.times)

    def _limit(self, limit: float, factor: float) -> Message:
        if not factor:
            return say("yuan", yuan=yuan(limit))
        return say("product", amount=yuan(self.amount), factor=f"{factor:g}", yuan=yuan(self.amount * factor))


@dataclass(frozen=True, slots=True)
class _Row:
    """The table's head explains each field."""

    charges: Sequence[str]
    since: date
    citation: str
    low: int
    high: float = math.inf
    months: Sequence[int] = (0, _LIFE)
    times: int = 0
    offences_since: date = CODE_IN_FORCE


def ranges_for(case: Case, charge: Charge, term: Term, bands: Sequence[Band]) -> list[FineRange]:
    """Each range that can apply to a fine beside this penalty, which lies in `bands`."""
    months = term.length.in_months if term.is_fixed else _LIFE if bands[0].min_months >= 84 else 0
    rows = [
        row
        for row in _rows()
        if charge.name in row.charges
        and row.since <= case.trial.first
        and row.offences_since <= max(case.offence.first, CODE_IN_FORCE)
        and row.months[0] <= months <= row.months[1]
    ]
    amount = case.profile(charge).amounts.get(Measure.MONEY)
    if amount and (amount.inferred or not case.simple or case.judgment.units):
        amount = None  # accomplices share one range between them
    if rows:
        return [_interpreted(row, amount, Factor.ATTEMPT in case.factors) for row in rows]
    return [_statutory(case, band, amount) for band in bands]


def newest_fine() -> date:
    return max(row.since for row in _rows())


def _interpreted(row: _Row, amount: Amount | None, attempt: bool) -> FineRange:
    if not row.times:
        return FineRange(row.low, row.high, row.citation)
    if not amount or attempt or row.times * amount.value < row.low:
        return FineRange(row.low, math.inf, row.citation, unmeasured="犯罪数额")
    high = row.times * _at_most(amount)
    return FineRange(row.low, high, row.citation, amount.span, amount.value, times=row.times)


def _statutory(case: Case, band: Band, amount: Amount | None) -> FineRange:
    if band.fine_yuan:
        return FineRange(*band.fine_yuan, band.citation)
    if not band.fine_share:
        least = provision("least-fine")
        return FineRange(least.low * (least.since <= case.trial.last), math.inf, least.citation)
    if not amount or amount.detail != _BASES.get(band.fine_basis):
        return FineRange(0, math.inf, band.citation, unmeasured=band.fine_basis)
    share, times = band.fine_share
    high = times * _at_most(amount)
    return FineRange(share * amount.value, high, band.citation, amount.span, amount.value, share, times)


def _at_most(amount: Amount) -> float:
    return amount.value * (_ROUGHLY if amount.approximate else 1)


@cache
def _rows() -> list[_Row]:
    return [_Row(**row) for row in read_table("fines")["fine"]]
