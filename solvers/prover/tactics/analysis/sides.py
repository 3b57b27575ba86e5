"""Part a term into two sides, and compare their logs, their exps, or each with 0."""

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.shapes import visible
from solvers.prover.tactics.algebra.inference import Stuck, infer, need
from solvers.prover.tactics.algebra.rational import atoms_of, by_power
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.algebra.roots import Signer
from solvers.prover.tactics.analysis.slopes import functions


def by_logarithms(region: Region, term: Term, relation: str, sign: Signer) -> Theorem:
    """For a·exp(u) - b·exp(v)."""
    groups: dict[poly.Monomial, poly.Polynomial] = {}
    for monomial, c in poly.expand(term).items():
        exps = tuple(pair for pair in monomial if pair[0].op == "exp" and pair[0].free)
        rest = tuple(pair for pair in monomial if pair not in exps)
        groups[exps] = poly.plus(groups.get(exps, {}), {rest: c})
    if len(groups) != 2:
        raise Stuck
    sides = {}
    for exps, weight in groups.items():
        way = region.sign(poly.as_term(weight))[0]
        size = poly.as_term(poly.times(poly.constant(way), weight))
        if functions(size) and not any(functions(atom.args[0]) for atom, _ in sum(groups, ())):
            raise Stuck
        sides[way] = build("mul", size, poly.monomial_term(exps))
    large, small = need(sides.get(1)), need(sides.get(-1))
    for side in large, small:
        region.unaided.positive(side)
    gap = sign(region, build("sub", build("log", large), build("log", small)), relation)
    return region.close(build(relation, ZERO, term), gap, region.by("log_increasing", small, large))


def by_exponentials(region: Region, term: Term, relation: str, sign: Signer) -> Theorem:
    """For a combination of logs with small rational weights, whose rest is constant or whose logs
    hold exps."""
    polynomial = poly.expand(term)
    logs = {m: c for m, c in polynomial.items() if any(a.op == "log" and a.free for a, _ in m)}
    rest = poly.as_term(poly.minus(polynomial, logs))
    plain = all(len(m) == m[0][1] == 1 and abs(c) <= 12 for m, c in logs.items())
    is_flat = all(sum(n for _, n in m) <= 1 for m in poly.expand(rest)) and not functions(rest)
    hold_exps = all(visible([m[0][0]], "exp") for m in logs)
    if not (logs and plain and is_flat) or (rest.free and not hold_exps):
        raise Stuck
    gains = {m: c for m, c in polynomial.items() if c > 0}
    large, small = poly.as_term(gains), poly.as_term(poly.minus(gains, polynomial))
    gap = sign(region, build("sub", build("exp", large), build("exp", small)), relation)
    return region.close(build(relation, ZERO, term), gap, region.by("exp_increasing", small, large))


def by_coefficients(region: Region, term: Term, relation: str, sign: Signer) -> Theorem:
    """For a + b·f, where f is a function's value and none of the three is negative."""
    polynomial = poly.expand(term)
    for atom in filter(functions, atoms_of(polynomial)):
        a = poly.as_term(by_power(polynomial, atom).get(0, {}))
        rest = poly.minus(polynomial, poly.expand(a))
        if region.signs(a) == region.signs(poly.as_term(rest)) == {1}:
            parts = sign(region, a, "le"), sign(region, poly.as_term(rest), relation)
            law, terms = "0 <= a and 0 ? b and c == a + b => 0 ? c", (a, poly.as_term(rest), term)
            return infer(law, terms, *parts, relation=relation)
    raise Stuck
