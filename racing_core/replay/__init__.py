"""Races kept whole: to watch again, and to prove. See docs/replays.md."""
