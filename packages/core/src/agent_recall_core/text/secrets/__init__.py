"""Three ways to tell a secret: by its shape, by its place in a known syntax, and by the name beside it."""
