"""Whether two statements agree: rules, decisions or insights. `compare.py` is the one place to ask."""
