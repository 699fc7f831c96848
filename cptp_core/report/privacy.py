"""How much an exported file may tell about the people in a case."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Privacy:
    masked: bool = False  # hide personal details
    unsealed: bool = False  # treat a minor's case like any other
