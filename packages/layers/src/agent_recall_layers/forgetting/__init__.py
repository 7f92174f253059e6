"""What `forget` does beyond the memory itself: to quotes, to file names and to what it superseded."""
