"""From a text to a Judgment: its sections, parties, verdict, amounts and circumstances."""
