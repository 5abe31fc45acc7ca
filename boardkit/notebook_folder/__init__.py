"""A folder of notebooks: its lessons, its modules, and the pages that are served beside them."""
