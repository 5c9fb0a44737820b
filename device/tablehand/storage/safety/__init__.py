"""Backups, daily copies, and finding and repairing damage."""
