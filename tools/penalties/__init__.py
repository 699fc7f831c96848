"""Derives the table of penalties from the Criminal Law and its amendments."""
