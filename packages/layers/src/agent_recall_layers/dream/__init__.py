"""The steps of a dream. Each module's `plan` only reads, and yields what it found and what to do about it."""
