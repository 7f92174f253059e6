"""The disposable SQLite index, derived from the records and events."""
