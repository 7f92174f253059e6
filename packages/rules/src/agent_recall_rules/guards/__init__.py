"""Declarative checks that stop a tool call from repeating a corrected mistake."""
