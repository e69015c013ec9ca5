"""Puts a backup or a kept copy in place of a data folder's store."""
