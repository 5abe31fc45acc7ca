"""The app's page, with its menus, shared tables and status bar."""
