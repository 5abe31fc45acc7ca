"""What every game shares: states, dice, the history of a game and its saved form."""
