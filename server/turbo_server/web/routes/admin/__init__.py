"""The operator's routes, under /api/admin."""
