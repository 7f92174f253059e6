"""Finds the standing rules that a user states in a prompt."""
