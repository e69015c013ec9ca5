"""Draws a card's picture, with Pillow. Only job processes call this."""
