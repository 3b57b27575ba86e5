"""Read formulas and claims files into terms. Nothing that is read is ever executed."""
