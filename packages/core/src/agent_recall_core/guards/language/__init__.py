"""Reads English and Chinese sentences: their words, clauses and stance."""
