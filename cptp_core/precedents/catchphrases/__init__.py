"""Catchphrases after Das and Barua (2017): candidates by part of speech, ranked by a small network."""
