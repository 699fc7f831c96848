"""The pages, panels and dialogs of the window."""
