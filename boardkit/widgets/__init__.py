"""Boards and pages for notebooks and Voilà. A widget holds no rule: it asks the state."""
