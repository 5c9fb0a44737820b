"""Installs and updates Tablehand with no terminal. It runs as root, outside the table."""
