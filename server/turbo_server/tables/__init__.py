"""Uploaded and generated tables, and the slow work that is done on tables in job processes."""
