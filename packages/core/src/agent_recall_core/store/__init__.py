"""What is on disk: markdown records, events, claims and settings."""
