"""What `agent-recall-layers` registers."""
