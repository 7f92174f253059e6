"""Cached analyses."""
