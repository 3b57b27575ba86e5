"""Comparison graphs in floating point: what a log of pairwise answers can and cannot tell."""

LEVEL = 0.05
"""A p-value up to this is significant."""
