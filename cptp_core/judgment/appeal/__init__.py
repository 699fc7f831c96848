"""An appeal: the verdict below, what the appeal court does with it, and the facts and sentences that stand."""

from cptp_core.judgment.appeal.reading import Appealed, read_appeal

__all__ = ["Appealed", "read_appeal"]
