"""Spreadsheets of results: `cells` opens one, `guessing` proposes roles, `counting` adds up."""
