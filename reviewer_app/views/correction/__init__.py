"""Correcting what was read, and typing a case or a sentence by hand."""
