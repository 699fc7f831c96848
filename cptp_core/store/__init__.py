"""The database: SQLite in the user's folder, or the PostgreSQL server that an office names."""
