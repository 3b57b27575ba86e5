"""Textbook lemmas, as claims files that any claims file can import."""
