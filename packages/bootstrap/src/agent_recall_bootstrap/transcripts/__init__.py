"""Readers of clients' transcripts. The formats are internal, so anything unexpected is skipped.

A prompt's hook imports them all, so slow imports come late.
"""
