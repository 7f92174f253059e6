"""Recall by meaning, with small static word vectors and no model."""
