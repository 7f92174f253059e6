"""Reads a shell script, without running it, into the commands that it would run."""
