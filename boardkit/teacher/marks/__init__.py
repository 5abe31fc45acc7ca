"""Marks: for one assignment, for one pupil, and for a term."""
