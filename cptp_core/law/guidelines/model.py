"""What goes into the guideline's calculation, and what comes out."""

from dataclasses import dataclass, field
from datetime import date

from cptp_core.judgment.facts import Profile
from cptp_core.law.bands import Band
from cptp_core.law.figures import Ground
from cptp_core.messages import Message

Range = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Inputs:
    """Read from the judgment, never from its verdict's term. The reviewer may change any of them."""

    charge: str
    profile: Profile = Profile()
    offence: date | None = None
    decided: date | None = None
    named: tuple[Band, ...] = ()  # the bands that the court's own words point to
    band: Band | None = None  # the reviewer's choice, which overrides all else
    further: frozenset[str] = frozenset()  # circumstances of the guideline that are no `Factor`
    minor_offence: bool = False  # 犯罪较轻
    fixed: dict[str, float] = field(default_factory=dict, hash=False)  # a value for a step, by its name
    provincial: dict[str, int] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    title: Message
    rule: Message  # what the text allows
    citation: str
    months: Range  # the running result
    allowed: Range | None = None  # the values that the reviewer may fix
    in_percent: bool = False
    fixed: float | None = None


@dataclass(frozen=True, slots=True)
class Route:
    """The calculation within one band."""

    band: Band
    steps: tuple[Step, ...]
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Guideline:
    """A range of custody in months, before any probation."""

    inputs: Inputs
    title: str  # of the text applied
    routes: tuple[Route, ...]  # one for each band that the case may be in, lightest first
    grounds: tuple[Ground, ...] = ()
    notes: tuple[Message, ...] = ()
    reference_only: bool = False

    @property
    def low(self) -> int:
        return min(route.low for route in self.routes)

    @property
    def high(self) -> int:
        return max(route.high for route in self.routes)
