"""The journal, and what is held against it."""
