"""The lesson's steps, and the coach who takes a newcomer through them."""
