from fractions import Fraction

from certificates.language.terms import number
from solvers.prover.impasses import coverage
from solvers.search import Search


def test_the_closest_point_of_all_searches_is_named_with_long_numbers_rounded():
    closest = {"a": number(Fraction(456, 10**40)), "x": number(Fraction(2, 3))}
    searches = [
        Search(None, None, 1_000, {"a": number(1), "x": number(1)}, 0.5, ()),
        Search(None, None, 234, closest, 1e-36, ()),
    ]
    assert list(coverage(searches)) == [
        "no counterexample at 1,234 points",
        "the margin was smallest, 1e-36, at a = 4.56e-38, x = 2/3",
    ]
