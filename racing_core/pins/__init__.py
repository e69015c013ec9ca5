"""Races whose every step is pinned, to show that this machine computes what every other does.

They use frozen copies of their tables and cars, and scripted drives. Retuning a shipped car or
improving the bots therefore moves nothing here; only a change of physics does.
"""
