"""Text handling that knows nothing of the store."""
