"""`serve --workers`: several nodes on one port and one data folder, under a main process."""
