"""The journal, palace, awareness, digests and dream of AgentRecall."""
