"""Running notebooks through Voilà, on kernels that stay on the server."""
