"""What draws on several layers at the start, in the course and at the end of a session."""
