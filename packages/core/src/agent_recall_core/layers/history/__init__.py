"""The journal over time: its files, the pages that gather them, and what they decided."""
