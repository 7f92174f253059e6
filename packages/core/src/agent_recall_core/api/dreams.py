"""Consolidation, and its reports."""

__all__: list[str] = []
