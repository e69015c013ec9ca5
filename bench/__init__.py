"""Benchmarks. Each compares things measured in one run."""
