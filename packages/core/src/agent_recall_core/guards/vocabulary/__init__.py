"""What developers call their tools, actions, code and files.

A key is a cue in base forms: `a|b` are alternatives, `x + y` must both be in the clause, and a
phrase that ends in `$` counts only if it has no object of its own ("commit", but not "commit junk").
"""
