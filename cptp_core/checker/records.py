"""Cases given as records, as in the training data: facts and charges, with no verdict to read."""

from dataclasses import dataclass
from typing import Any

from cptp_core.checker.blind import BlindFacts, blind
from cptp_core.errors import CptpError
from cptp_core.judgment.charges import official_name
from cptp_core.judgment.facts import Profile
from cptp_core.judgment.profile import profile_of
from cptp_core.judgment.reader import read_case


@dataclass(frozen=True, slots=True)
class BlindCase:
    facts: BlindFacts
    charges: tuple[tuple[str, Profile], ...]  # by official name, or as written where there is none


def blind_record(record: dict[str, Any]) -> BlindCase:
    """Reads only `facts`, `charges[].name`, and `defendant` and `reasoning` if given."""
    facts, charges = record.get("facts"), record.get("charges")
    if not isinstance(facts, str) or not facts.strip():
        raise CptpError("checker.no-facts-field")
    written = (
        [c.get("name") if isinstance(c, dict) else None for c in charges] if isinstance(charges, list) else []
    )
    if not written or not all(isinstance(name, str) and name.strip() for name in written):
        raise CptpError("checker.no-charges-field")
    for field in ("defendant", "reasoning"):
        if not isinstance(record.get(field), str | None):
            raise CptpError("checker.not-text", field=field)

    names = [official_name(str(name)) or str(name) for name in written]
    judgment = read_case(facts, record.get("reasoning"), record.get("defendant"), only_for=names)
    defendant = record.get("defendant") or next((person.name for person in judgment.defendants), "")
    charges = tuple((name, profile_of(judgment, defendant, name, names)) for name in names)
    return BlindCase(blind(judgment, defendant), charges)
