"""Summaries of a whole store, for pages that show one."""

__all__: list[str] = []
