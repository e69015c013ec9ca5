"""The measured road: how far round, how far off the middle, how sharp the next bend."""
