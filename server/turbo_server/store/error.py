class StoreError(Exception):
    """The database cannot be used just now. The message names the cause, and holds no data."""
