"""Makes the line of a road, with nothing on it yet."""
