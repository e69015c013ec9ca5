"""Draws tables and cars with Pillow, for the server's cards and the Gymnasium environment."""
