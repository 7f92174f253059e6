"""Decisions in force, and what contradicts them."""
