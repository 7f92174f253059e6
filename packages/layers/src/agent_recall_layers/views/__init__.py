"""Read-only views of every kind of memory, which the War Room shows."""
