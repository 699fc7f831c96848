"""Penalties and their lengths."""

from dataclasses import dataclass, field
from enum import StrEnum

from cptp_core.text.span import Span


class Penalty(StrEnum):
    EXEMPT = "exempt"  # 免予刑事处罚
    SUPPLEMENTARY = "supplementary"  # 单处罚金, or another supplementary penalty alone
    SURVEILLANCE = "surveillance"  # 管制
    DETENTION = "detention"  # 拘役
    IMPRISONMENT = "imprisonment"  # 有期徒刑
    LIFE = "life"
    DEATH_REPRIEVED = "death-reprieved"
    DEATH = "death"


@dataclass(frozen=True, slots=True)
class Duration:
    months: int = 0
    days: int = 0
    span: Span | None = field(default=None, compare=False)

    @property
    def in_months(self) -> float:
        return round(self.months + self.days / 30, 2) if self.days else self.months


@dataclass(frozen=True, slots=True)
class Term:
    """A principal penalty. Only 管制, 拘役 and 有期徒刑 have a length."""

    penalty: Penalty
    length: Duration = Duration()
    span: Span | None = field(default=None, compare=False)

    @property
    def is_fixed(self) -> bool:
        """Whether it is custody for a fixed time, which is what the checker estimates."""
        return self.penalty in (Penalty.DETENTION, Penalty.IMPRISONMENT)
