"""The journal: a file for each save of a session, and what is filed from it."""
