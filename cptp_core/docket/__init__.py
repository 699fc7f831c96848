"""Many judgments at once: reviewed on every core, saved as they come, and listed worst first."""
