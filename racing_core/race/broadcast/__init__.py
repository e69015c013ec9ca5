"""What a spectator is told of a race: its gaps and its moments. None of it changes the race."""
