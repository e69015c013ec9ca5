"""Judges a load test's figures against `thresholds` and a `baseline`, and reports the `outcome`."""
