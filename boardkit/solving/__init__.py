"""Markov chains and best play, for games whose states can be listed."""
