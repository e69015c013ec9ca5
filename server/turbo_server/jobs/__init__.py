"""Processes for work that is too slow for the event loop."""
