"""Keeps two machines' copies of a store whole when git merges them."""
