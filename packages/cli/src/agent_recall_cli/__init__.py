"""The command line, hooks and client setup of AgentRecall."""
