"""Exact checks of a sentence against dated tables of the law."""
