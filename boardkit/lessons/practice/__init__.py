"""Endless questions on each topic of the unit."""
