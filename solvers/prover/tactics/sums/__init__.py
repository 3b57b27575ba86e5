"""Finite sums and products, and induction."""
