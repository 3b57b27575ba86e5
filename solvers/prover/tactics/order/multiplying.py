"""Prove an equation by multiplying out: put values for atoms, and take the cases of each `if`.

z3 is slow to do this, so it is given each substitution as a fact, and only adds up.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from certificates.kernel import polynomials as ring
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build
from certificates.language.terms import Term, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic.closing import at_once, identity
from solvers.prover.tactics.order.signs import of_multiple

_MOST_FACTS = 200


def _term(polynomial: ring.Polynomial) -> Term:
    terms = (
        poly.product([number(weight), *sorted(monomial, key=poly.digest)])
        for monomial, weight in polynomial.items()
    )
    return poly.total(sorted(terms, key=poly.digest))


def _substitutions(
    rest: ring.Polynomial, values: Mapping[Term, Term], taken: Mapping[Term, int]
) -> Iterator[Theorem]:
    """`taken` has the branch of each condition that is decided in this case."""
    open_ = {a for m in rest if len(m) > 1 for a in m if a in values or a.op == "if"}
    if not open_:
        return
    atom = min(open_, key=poly.digest)
    weight = {m[: m.index(atom)] + m[m.index(atom) + 1 :]: c for m, c in rest.items() if atom in m}
    if atom in values:
        cases = [(values[atom], taken)]
    else:
        condition = atom.args[0]
        branches = [taken[condition]] if condition in taken else [1, 2]
        cases = [(atom.args[n], {**taken, condition: n}) for n in branches]
    for value, decided in cases:
        yield of_multiple(build("sub", atom, value), _term(weight))
        change = ring.times(ring.difference(value, atom), weight)
        yield from _substitutions(ring.plus(rest, change), values, decided)


def by_expansion(prover: Prover, equation: Term, facts: Sequence[Theorem] = ()) -> Theorem | None:
    """Each fact that gives an atom a value is used from left to right."""
    if found := at_once(prover, equation, facts):
        return found
    if equation.op == "eq" and poly.positive_form(equation):
        known = (f.conclusion for f in facts if f.conclusion.op == "eq")
        values = {
            a: b
            for a, b in (fact.args for fact in known if poly.positive_form(fact))
            if not is_interpreted(a) and a not in visible([b], a.op)
        }
        with suppress(ring.TooLarge):
            steps = _substitutions(ring.difference(*equation.args), values, {})
            laws = list(itertools.islice(steps, _MOST_FACTS + 1))
            if 0 < len(laws) <= _MOST_FACTS and (
                found := prover.solve(equation, [*facts, *laws], "simplex")
            ):
                return found
    return identity(prover, equation, facts)
