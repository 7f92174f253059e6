"""Rules: their files, their ledger, and what the evidence says about them."""
