"""The guideline's calculation in the window."""
