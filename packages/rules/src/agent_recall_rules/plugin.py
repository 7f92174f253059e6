"""What `agent-recall-rules` registers."""
