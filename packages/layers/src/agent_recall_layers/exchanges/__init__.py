"""Keeps each turn of a session: what was asked, what was replied, and what was done."""
