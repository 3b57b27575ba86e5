"""Tactics for integrals: the fundamental theorem piece by piece, and comparison of integrands."""
