"""What z3, cvc5, SymPy and floating point suggest. None of it gives a verdict."""
