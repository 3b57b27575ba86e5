"""Judge the links of a paper by cheap trials, and say what the prover should then be asked."""
