"""What `bootstrap` does with the importers' findings."""
