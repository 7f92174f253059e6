"""Reads a rule into clauses, each with what it says of its subject. It knows no subject itself."""
