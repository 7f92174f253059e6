"""Decisions in force, what contradicts them, and checks of what an agent understood."""
