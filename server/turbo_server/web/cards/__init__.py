"""Gives the page the tags of its link's preview card, and finds the card's picture."""
