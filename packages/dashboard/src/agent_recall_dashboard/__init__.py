"""The War Room: a local web page over an AgentRecall store."""
