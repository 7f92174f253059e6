"""Renames and merges projects, and asks which one a repository is where the store cannot tell."""
