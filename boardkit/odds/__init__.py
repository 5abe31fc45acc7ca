"""Exact odds, solving and simulation, for any game. Heavy libraries are loaded on first use."""
