"""What the whole class looks at."""
