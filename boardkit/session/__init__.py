"""Where a page runs: its host, the messages that pass between them, and autosave."""
