"""Reads maps, in which a circuit is some of many lines: GeoJSON, KML and OpenStreetMap."""
