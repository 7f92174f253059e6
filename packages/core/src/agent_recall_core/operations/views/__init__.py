"""Read-only summaries for pages. None of them counts as a use of a memory."""
