"""Rooms, lessons, skills and phases."""
