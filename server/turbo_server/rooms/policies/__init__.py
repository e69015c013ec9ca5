"""The kinds of room: hosted, standing, a tournament's heat, and a takeover of a replay."""
