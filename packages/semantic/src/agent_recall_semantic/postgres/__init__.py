"""A mirror in Postgres, through which machines recall each other's memories."""
