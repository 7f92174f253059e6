"""Splits what people write into sentences, clauses and tokens, for every reader of rules and prompts."""
