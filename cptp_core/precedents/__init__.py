"""Catchphrases, the case library, and the search for similar cases."""
