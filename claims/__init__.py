"""Prove, refute and audit the claims of theory papers."""
