"""What goes into the guideline's calculation, and what comes out."""

from dataclasses import dataclass, field
from datetime import date

from cptp_core.judgment.facts import Profile
from cptp_core.law.bands import Band
from cptp_core.messages import Message
from cptp_core.text.span import Span

Range = tuple[float, float]
MINOR_OFFENCE = "minor-offence"  # 犯罪较轻, which lifts the limit of some reductions


@dataclass(frozen=True, slots=True)
class Inputs:
    """Read from the judgment, never from its verdict's term. The reviewer may change any of them."""

    charge: str
    profile: Profile = Profile()
    offence: date | None = None
    decided: date | None = None
    further: frozenset[str] = frozenset()  # circumstances of the guideline that are no `Factor`
    provincial: dict[str, float] = field(default_factory=dict, hash=False)
    band: Band | None = None  # the reviewer's choice, which overrides all else
    fixed: dict[str, float] = field(default_factory=dict, hash=False)  # a value for a step, by its name

    @property
    def circumstances(self) -> frozenset[str]:
        return frozenset(map(str, self.profile.factors)) | self.further


@dataclass(frozen=True, slots=True)
class Basis:
    """Words or a figure that put the case in its band."""

    message: Message
    citation: str = ""
    span: Span | None = None
    term: str = ""  # of the statute, as the court uses it
    is_figure: bool = False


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
    """A charge's statutory band and, for an offence of the guidelines, a range of custody."""

    inputs: Inputs
    bands: tuple[Band, ...] = ()  # lightest first; several where the judgment leaves it open
    bases: tuple[Basis, ...] = ()
    routes: tuple[Route, ...] = ()  # one for each band of fixed terms; without any, the first note says why
    title: str = ""  # of the text applied
    notes: tuple[Message, ...] = ()
    reference_only: bool = False  # the case is older than that text

    @property
    def months(self) -> tuple[int, int] | None:
        """Both ends included, before any probation."""
        if not self.routes:
            return None
        return min(route.low for route in self.routes), max(route.high for route in self.routes)
