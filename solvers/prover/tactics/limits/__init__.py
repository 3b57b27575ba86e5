"""Limits, orders of growth, series and suprema."""
