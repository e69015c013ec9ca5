"""Drivers. They work the same controls as a person, and can do nothing else."""
