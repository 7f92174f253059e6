"""Digests: cached analyses that go stale."""
