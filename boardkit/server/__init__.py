"""Serving the notebooks: as an app through Voilà, and in JupyterLab."""
