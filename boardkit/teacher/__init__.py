"""The teacher's page in a classroom: the projector view, marking, and the class's files."""
