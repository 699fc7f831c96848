"""What reading an input gives: its text, or the reason why not."""

from dataclasses import dataclass

from cptp_core.errors import CptpError


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    needs_confirmation: bool = False  # recognised from a scan, so any character may be wrong
    table: bool = False  # a spreadsheet with no judgment in it; the text is only its first row


@dataclass(frozen=True, slots=True)
class Failure:
    id: str
    error: CptpError
