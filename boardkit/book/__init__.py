"""The class book: classes, pupils, assignments and what was done, in SQLite, in every host."""
