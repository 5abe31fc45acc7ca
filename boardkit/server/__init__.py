"""Serving the notebooks: as an app through Voilà, and in JupyterLab."""

import sys

# Jupyter imports jsonschema, which takes seconds to load this optional checker of a string format
# that no Jupyter schema uses. None here means "not installed", and halves a server's start-up.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
