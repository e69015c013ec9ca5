"""Readers for the files that GPS receivers and lap timers write."""
