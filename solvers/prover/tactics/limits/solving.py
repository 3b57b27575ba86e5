"""Solve an equation for one part of it. The answer is only a guess, which others check."""

from collections.abc import Iterator, Sequence

from certificates.language.normal import build
from certificates.language.terms import ZERO, Term, number, subterms
from solvers.prover import monomials as poly
from solvers.prover.tactics.limits.derivations import term


def inverted(side: Term, value: Term, unknown: Term) -> Term | None:
    """The unknown, where it occurs once in a side that has this value."""
    while side is not unknown:
        holding = [unknown in subterms(arg) for arg in side.args]
        if holding.count(True) != 1:
            return None
        inner, others = (
            side.args[holding.index(True)],
            [a for a in side.args if unknown not in subterms(a)],
        )
        undone = {
            "add": "v - a",
            "mul": "v/a",
            "inv": "1/v",
            "exp": "log(v)",
            "log": "exp(v)",
            "sqrt": "v**2",
            "pow": "v**(1/a)" if holding[0] else "log(v)/log(a)",
        }.get(side.op)
        if undone is None:
            return None
        side, value = inner, term(undone, v=value, a=others[0] if others else ZERO)
    return value


def solution(sides: Sequence[Term], unknown: Term) -> Term | None:
    """Where the two sides are equal."""
    a, b = sides
    if unknown in subterms(a) and unknown in subterms(b):
        return poly.root(build("sub", a, b), unknown)
    return inverted(a, b, unknown) if unknown in subterms(a) else inverted(b, a, unknown)


def zeros(f: Term, x: Term) -> Iterator[Term]:
    """Some x at which f is 0: of f cleared of denominators and of common factors."""
    polynomial = poly.expand(f)
    for factor in dict.fromkeys(
        p for m in polynomial for p, _ in m if p.op == "inv" and x in p.free
    ):
        most = max(dict(m).get(factor, 0) for m in polynomial)
        polynomial = poly.plus(
            *(
                poly.times(
                    {tuple(pair for pair in m if pair[0] is not factor): c},
                    poly.raised(poly.expand(factor.args[0]), most - dict(m).get(factor, 0)),
                )
                for m, c in polynomial.items()
            )
        )
    common = {p: min(dict(m).get(p, 0) for m in polynomial) for m in polynomial for p, _ in m}
    rest = {
        tuple((p, n - common[p]) for p, n in m if n > common[p]): c for m, c in polynomial.items()
    }
    moving = list(dict.fromkeys(tuple(pair for pair in m if x in pair[0].free) for m in rest))
    weights = {
        part: poly.as_term(
            {
                tuple(p for p in m if p not in part): c
                for m, c in rest.items()
                if tuple(p for p in m if x in p[0].free) == part
            }
        )
        for part in moving
    }
    if set(moving) == {(), ((x, 1),), ((x, 2),)}:
        c, b, a = weights[()], weights[(x, 1),], weights[(x, 2),]
        yield from (
            term("(s*sqrt(b**2 - 4*a*c) - b)/(2*a)", a=a, b=b, c=c, s=number(s)) for s in (1, -1)
        )
    elif len(moving) == 2 and () in moving:
        (part,) = (each for each in moving if each)
        value = poly.tidy(term("-c/w", c=weights[()], w=weights[part]))
        if (found := inverted(poly.monomial_term(part), value, x)) is not None:
            yield from (found, build("neg", found))
