"""Opt-in embeddings and Postgres for AgentRecall."""
