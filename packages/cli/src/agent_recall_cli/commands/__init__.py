"""The commands, a module for each group. They only translate to and from core."""
