"""The field, its laps and its places, in fixed steps."""
