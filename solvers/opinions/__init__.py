"""Second opinions from cvc5 and SymPy. None of them gives a verdict."""
