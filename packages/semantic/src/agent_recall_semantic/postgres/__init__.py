"""A mirror of the store in Postgres, through which a person's machines recall each other's memories."""
