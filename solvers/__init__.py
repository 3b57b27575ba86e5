"""Find and check proofs, and find instances."""
