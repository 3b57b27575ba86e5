"""Connectives, quantifiers, induction and the use of lemmas."""
