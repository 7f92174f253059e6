"""What is on disk: markdown records, events, project claims and settings."""
