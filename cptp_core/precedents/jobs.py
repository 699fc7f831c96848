"""An import, and the note of one that was cut short."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cptp_core.paths import RESOURCES, home
from cptp_core.precedents.languages import TextLanguage
from cptp_core.precedents.model import Authority

SAMPLES = RESOURCES / "library-samples"


@dataclass(frozen=True, slots=True)
class Import:
    paths: Sequence[Path]
    language: TextLanguage = TextLanguage.CHINESE
    authority: Authority | None = None  # for texts that do not say what they are


def note_import(job: Import) -> None:
    paths = [str(path.absolute()) for path in job.paths]
    _note().write_text(json.dumps({"paths": paths, "language": job.language, "as": job.authority}), "utf-8")


def unfinished_import() -> Import | None:
    try:
        fields = json.loads(_note().read_bytes())
        paths = list(map(Path, fields["paths"]))
        return Import(paths, TextLanguage(fields["language"]), fields["as"] and Authority(fields["as"]))
    except (FileNotFoundError, ValueError, KeyError):
        return None


def forget_import() -> None:
    _note().unlink(missing_ok=True)


def _note() -> Path:
    return home() / "library-import.json"
