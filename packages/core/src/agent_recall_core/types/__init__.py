"""The types that cross a hook, beside the records and results. They import nothing that does any work."""
