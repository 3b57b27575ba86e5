"""The mathematical language: its terms, their meaning, and how they are printed."""
