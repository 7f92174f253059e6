"""Insights, digests and ratings."""
