"""From the words of a verdict to each defendant's sentence, and to the words that were not understood."""

from cptp_core.judgment.verdict.reading import Verdict, read_verdict
from cptp_core.judgment.verdict.subjects import Roll

__all__ = ["Roll", "Verdict", "read_verdict"]
