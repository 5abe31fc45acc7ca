"""Work that travels with no server: as a code, or as a file that holds one. It builds no widget."""
