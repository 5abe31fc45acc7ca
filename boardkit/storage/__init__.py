"""Lesson files, and autosaves and class data in SQLite, which docs/class-data.md describes."""
