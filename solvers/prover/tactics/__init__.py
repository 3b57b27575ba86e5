"""Ways of finding proofs, by subject."""
