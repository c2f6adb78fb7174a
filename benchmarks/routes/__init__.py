"""Kernels for end_to_end.py."""
