"""Polynomials and integers."""
