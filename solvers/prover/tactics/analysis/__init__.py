"""Derivatives, exponentials, logarithms and powers."""
