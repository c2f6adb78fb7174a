"""A run on a GPU in two steps: prepare.py writes a folder, and run.py, copied into it, runs it."""
