"""A league between the bots in a folder: who races whom, the points, and the files it writes."""
