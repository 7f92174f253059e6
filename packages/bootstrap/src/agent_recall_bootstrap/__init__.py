"""Importers and transcript readers. Other packages meet them as a plugin."""
