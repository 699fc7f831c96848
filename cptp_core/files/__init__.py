"""Files to text: each format is recognised by its content, and a bad input fails alone."""

from cptp_core.files.documents import read_documents, read_json_rows
from cptp_core.files.model import Document, Failure

__all__ = ["Document", "Failure", "read_documents", "read_json_rows"]
