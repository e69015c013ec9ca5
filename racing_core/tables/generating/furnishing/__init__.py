"""Puts a theme's props, hazards, set pieces and boxes on and around a road."""
