"""The figures that a court's province has fixed within the national thresholds."""

import json
from collections.abc import Mapping
from pathlib import Path

from cptp_core.errors import CptpError
from cptp_core.law.thresholds import Threshold, all_scales
from cptp_core.paths import home
from cptp_core.settings import save_json

Figures = Mapping[str, float]  # yuan, by a threshold's `provincial` name


def provincial_thresholds() -> dict[str, tuple[Threshold, str]]:
    """Each figure that a province fixes, by name, with its national limits and their citation."""
    found: dict[str, tuple[Threshold, str]] = {}
    for scales in all_scales().values():
        for scale in scales:
            for threshold in scale.thresholds:
                if threshold.provincial:
                    found.setdefault(threshold.provincial, (threshold, scale.citation))
    return found


def is_provincial(charge: str) -> bool:
    return any(each.provincial for scale in all_scales().get(charge, ()) for each in scale.thresholds)


def load_figures() -> Figures:
    if not _file().exists():
        return {}
    from pydantic import TypeAdapter

    try:
        return _checked(TypeAdapter(dict[str, float]).validate_python(json.loads(_file().read_bytes())))
    except (ValueError, OSError, CptpError) as error:
        raise CptpError("guidelines.bad-figures", path=str(_file())) from error


def save_figures(figures: Figures) -> None:
    save_json(dict(_checked(figures)), _file())


def _checked(figures: Figures) -> Figures:
    known = provincial_thresholds()
    for name, yuan in figures.items():
        if name not in known:
            raise CptpError("guidelines.unknown-figure", name=name[:40])
        limits, _ = known[name]
        if not limits.lowest <= yuan <= limits.highest:
            raise CptpError("guidelines.figure-outside", name=name, low=limits.lowest, high=limits.highest)
    return figures


def _file() -> Path:
    return home() / "provincial-figures.json"
