"""Taking in homework, and results from paper."""
