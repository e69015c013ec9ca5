"""Visitors' tables. Each has an id, an author and versions, and each version is one upload."""
