"""Checks a diff and its commits against a repository's rules, with no store."""
