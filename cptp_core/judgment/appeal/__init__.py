"""An appeal: the verdict below, what becomes of it, and the facts and sentences that stand."""

from cptp_core.judgment.appeal.reading import Appealed, read_appeal

__all__ = ["Appealed", "read_appeal"]
