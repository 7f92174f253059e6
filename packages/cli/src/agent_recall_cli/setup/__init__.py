"""Changes to a client's settings files."""
