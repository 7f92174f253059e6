"""Finds the files that have changed in a large store, without a look at each one."""
