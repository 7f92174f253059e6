"""The correction loop of AgentRecall: capture, guards and evidence."""
