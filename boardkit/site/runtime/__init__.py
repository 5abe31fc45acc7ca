"""The part of the site that runs in the browser, under Pyodide."""
