"""What is on the table besides the road: patches, obstacles, ramps, pits and the edge."""
