"""Make a lesson: the screens on which a teacher builds a set and gives it out."""
