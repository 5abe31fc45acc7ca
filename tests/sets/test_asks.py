"""Expected frequencies and values, and the diagrams that pupils fill in, from any situation."""
