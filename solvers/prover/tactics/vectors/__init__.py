"""Tactics for inner-product spaces. They know only that no vector has a negative square."""
