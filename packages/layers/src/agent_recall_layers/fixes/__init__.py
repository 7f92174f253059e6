"""Brings a fix back with its error, and a decision or a fix with the files that it names."""
