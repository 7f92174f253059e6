"""Memories that come back unasked: beside a prompt, with an error, and with a file."""
