"""The notebooks as static files, run by a Python inside the visitor's own browser."""
