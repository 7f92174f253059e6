"""Whether two statements agree. `compare.compare` is the one way to ask."""
