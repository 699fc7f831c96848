"""Reviews on paper, as Word and PDF; the docket and the log as spreadsheets."""
