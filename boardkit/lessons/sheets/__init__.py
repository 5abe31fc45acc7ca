"""Spreadsheets of results. What is plain is read unaided, and the rest is asked, never guessed."""
