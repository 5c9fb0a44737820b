"""Installs and updates Tablehand with no terminal. It runs as root, and needs no library."""
