"""Expectations: which are finite, how they expand, and how they compare."""
