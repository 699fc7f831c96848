"""The window. All Qt lives here, and no legal or model logic."""
