"""The games that ship with boardkit. Everything about one game is in its own folder."""
