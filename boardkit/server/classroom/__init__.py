"""One computer serving a class."""
