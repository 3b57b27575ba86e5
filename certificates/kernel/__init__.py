"""Theorems, the rules that make them, and the award of verdicts."""
