"""Forward Advance, a crossing game for two with numbered markers and three dice."""
