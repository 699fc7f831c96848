"""The checks of a sentence, one module for each family of rules."""
