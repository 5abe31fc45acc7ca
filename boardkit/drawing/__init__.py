"""A board as plain shapes, and those shapes as SVG or PNG. No game is known here."""
