"""What the checker answers."""

from dataclasses import dataclass

from cptp_core.text.span import Span


@dataclass(frozen=True, slots=True)
class Estimate:
    months: int
    low: int  # the 95% interval, both ends included
    high: int


@dataclass(frozen=True, slots=True)
class Painting:
    """How far the gates let each word through, from 0 to 1, for one defendant and charge."""

    words: tuple[Span, ...]
    layers: tuple[tuple[float, ...], ...]  # a weight for each word, in each gate layer
    weights: tuple[float, ...]  # all the layers together: what is painted by default
    passages: tuple[tuple[Span, float], ...]  # the strongest clauses, strongest first
