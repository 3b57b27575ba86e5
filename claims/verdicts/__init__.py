"""From claims to verdicts: run the workers, resolve the lemmas, and word the results."""
