"""Comparison graphs in floating point: what a log of pairwise answers can and cannot tell."""
