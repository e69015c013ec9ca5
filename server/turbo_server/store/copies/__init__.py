"""Copies of the store: backups, and those that are kept before it is migrated or replaced."""
