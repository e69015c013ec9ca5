"""Which node holds each room, and its checkpoint: in a file, or in Redis."""
