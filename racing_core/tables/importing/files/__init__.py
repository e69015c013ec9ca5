"""What is done to a file before a reader sees it: unpacking it, parsing its XML or refusing it."""
