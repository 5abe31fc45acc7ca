"""The widgets for making and playing a game."""
