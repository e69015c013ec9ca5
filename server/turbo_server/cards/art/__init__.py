"""Draws a card's picture, with Pillow. Only worker processes call this."""
