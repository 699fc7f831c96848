"""The office's pages and dialogs: the docket, the log and the overview."""
