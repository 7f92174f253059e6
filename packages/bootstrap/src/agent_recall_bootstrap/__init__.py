"""Importers, and readers of transcripts and of TypeScript stores. Other packages meet them as a plugin."""
