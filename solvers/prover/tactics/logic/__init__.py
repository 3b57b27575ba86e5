"""Connectives, quantifiers, the use of lemmas, and closing a goal with the solver."""
