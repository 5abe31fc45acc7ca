"""Exact chances, by counting every line of play."""
