"""What outlives the process: replays and records. Every call blocks, so none is on the tick."""
