"""One module for each kind of source. Each has a `find` that only reads."""
