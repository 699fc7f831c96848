"""Who decided what, when, on which text: append-only, and chained by hash."""
