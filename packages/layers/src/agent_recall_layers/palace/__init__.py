"""The palace: a project's lasting knowledge, as linked files in themed rooms."""
