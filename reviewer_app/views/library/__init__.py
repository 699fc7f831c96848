"""The case library's page, and the panel of catchphrases and similar cases."""
