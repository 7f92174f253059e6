"""Making, trying, sharing and measuring rules."""
