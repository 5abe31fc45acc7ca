"""Markov chains and best play, for games that are small enough to list."""
