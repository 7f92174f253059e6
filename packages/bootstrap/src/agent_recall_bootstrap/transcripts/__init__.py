"""Readers of clients' transcripts. The formats are internal, so anything unexpected is skipped."""
