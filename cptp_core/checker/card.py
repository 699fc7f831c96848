"""What a model folder says of itself, in `meta.json`."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from cptp_core.checker.distribution import Calibration
from cptp_core.errors import SetupError

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Experience:
    """What training showed the checker of one charge."""

    cases: int
    periods: dict[str, int]  # cases under each set of thresholds
    largest: dict[str, float]  # amount of each measure


@dataclass(frozen=True, slots=True)
class Card:
    version: str
    charges: dict[str, Experience]  # in the order of the network's vectors, after the unknown charge's
    recipe: dict[str, Any]
    calibration: Calibration = Calibration()
    least_known: float = 0.0  # the share of known words below which a case is unusual
    knows_probation: bool = False
    figures: dict[str, float] = field(default_factory=dict)  # on the cases that it was calibrated on

    def save(self, folder: Path) -> None:
        stored = json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False, indent=1)
        (folder / "meta.json").write_text(stored + "\n", "utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Card":
        try:
            stored = json.loads((folder / "meta.json").read_bytes())
            if (found := stored.pop("format")) != FORMAT:
                raise SetupError("checker.other-format", folder=str(folder), found=str(found), known=FORMAT)
            charges = {name: Experience(**row) for name, row in stored.pop("charges").items()}
            return cls(charges=charges, calibration=Calibration(**stored.pop("calibration")), **stored)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise SetupError("checker.bad-model", folder=str(folder)) from error
