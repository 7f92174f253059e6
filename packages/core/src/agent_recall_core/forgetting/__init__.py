"""Finds and removes every copy of a memory that is forgotten."""
