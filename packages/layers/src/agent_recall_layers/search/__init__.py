"""The ranker that understands a question: its synonyms, typos and dates, and what was rated useful."""
