"""Games that pupils design: stalls and races, their figures, and the studio."""
