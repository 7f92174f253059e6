"""Joins and splits projects, and mends a store after a git merge."""
