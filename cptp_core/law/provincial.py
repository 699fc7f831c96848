"""The figures that a court's province has fixed within the national thresholds."""

import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from cptp_core.errors import CptpError
from cptp_core.law.thresholds import Threshold, all_scales
from cptp_core.paths import home

Figures = Mapping[str, int]  # yuan, by a threshold's `provincial` name


def provincial_thresholds() -> dict[str, tuple[Threshold, str]]:
    """Each figure that a province fixes, by name, with its national limits and their citation."""
    found: dict[str, tuple[Threshold, str]] = {}
    for scales in all_scales().values():
        for scale in scales:
            for threshold in scale.thresholds:
                if threshold.provincial:
                    found.setdefault(threshold.provincial, (threshold, scale.citation))
    return found


def load_figures() -> Figures:
    if not _file().exists():
        return {}
    try:
        figures = TypeAdapter(dict[str, int]).validate_json(_file().read_text("utf-8-sig"))
    except (ValidationError, UnicodeError) as error:
        raise CptpError("guidelines.bad-figures", path=str(_file())) from error
    return _checked(figures)


def save_figures(figures: Figures) -> None:
    draft = _file().with_suffix(".tmp")
    draft.write_text(json.dumps(dict(_checked(figures)), ensure_ascii=False, indent=2), "utf-8")
    draft.replace(_file())


def _checked(figures: Figures) -> Figures:
    known = provincial_thresholds()
    for name, yuan in figures.items():
        if name not in known:
            raise CptpError("guidelines.unknown-figure", name=name[:40], path=str(_file()))
        limits, _ = known[name]
        if not limits.lowest <= yuan <= limits.highest:
            raise CptpError("guidelines.figure-outside", name=name, lowest=limits.lowest, highest=limits.highest)
    return figures


def _file() -> Path:
    return home() / "provincial-figures.json"
