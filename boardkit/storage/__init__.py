"""Autosaves and class data, in SQLite. docs/class-data.md describes what is kept."""
