"""The coach and the review, for any game that has a judge or can be solved."""
