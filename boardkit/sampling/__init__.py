"""Trials, simulations and tournaments, whose estimates come with intervals."""
