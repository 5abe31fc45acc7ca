"""Wahoo, a marble race with one die."""
