"""Classes, their lists, and the class book as a file."""
