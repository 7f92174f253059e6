"""Looks after the installation: `doctor`, `config` and `plugins`."""
