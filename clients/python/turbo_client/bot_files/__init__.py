"""Races bots that are files, each in a process of its own, so that a fault ends only that bot.

A command starts a `RaceHost`, which is a process. That runs `file_race`, which starts a
`BotProcess` for each car, and each of those runs `bot_main`. This is no sandbox: a file runs with
all of the user's rights.
"""
