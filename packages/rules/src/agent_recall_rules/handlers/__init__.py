"""What the rules do on each of an agent's events."""
