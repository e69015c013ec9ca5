"""The kinds of room: hosted, standing, a tournament's heat, a takeover of a replay, and solo."""
