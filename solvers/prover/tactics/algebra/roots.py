"""Remove square roots from a comparison: by squaring, or by tangents at their weighted mean."""

from collections.abc import Callable

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.tactics.algebra.inference import Stuck, infer
from solvers.prover.tactics.algebra.rational import atoms_of, by_power, nonnegative
from solvers.prover.tactics.algebra.regions import Region

Signer = Callable[[Region, Term, str], Theorem]
"""Shows that 0 < term or 0 <= term, as the relation says."""


def _squared(term: Term) -> Term:
    return build("pow", term, number(2))


def by_squaring(region: Region, term: Term, relation: str, sign: Signer) -> Theorem:
    """Read the term as a + b, with one root as a factor of a or of b, and compare their squares."""
    polynomial, ways = poly.expand(term), list[tuple[int, int, int, Term, Term]]()
    for root in (atom for atom in atoms_of(polynomial) if atom.op == "sqrt"):
        rest = poly.as_term(by_power(polynomial, root).get(0, {}))
        rooted = poly.as_term(poly.minus(polynomial, poly.expand(rest)))
        for a, b in (rooted, rest), (rest, rooted):
            if region.signs(a) == {1}:
                ways.append((len(region.signs(b)), -root.depth, len(ways), a, b))
    if not ways:
        raise Stuck
    *_, a, b = min(ways)
    first = sign(region, a, relation)

    def compared(case: Region, is_negative: bool) -> Theorem:
        if not is_negative:
            second = sign(case, b, "le")
            return infer("0 ? a and 0 <= b => 0 ? a + b", (a, b), first, second, relation=relation)
        gap = sign(case, build("sub", _squared(a), _squared(b)), relation)
        law = "0 ? a and 0 ? a**2 - b**2 => 0 ? a + b"
        return infer(law, (a, b), first, gap, relation=relation)

    both = build(relation, ZERO, build("add", a, b))
    if 1 in region.signs(b) and -1 in region.signs(build("sub", _squared(a), _squared(b))):
        found = (
            region.cases(build("lt", b, ZERO), both, compared) if -1 in region.signs(b) else None
        )
        found = found or compared(region, False)
    else:
        found = compared(region, -1 in region.signs(b))
    law = "a == b and 0 ? b => 0 ? a"
    return infer(law, (term, build("add", a, b)), found, relation=relation)


def by_tangents(region: Region, term: Term, relation: str, sign: Signer) -> Theorem:
    """Jensen's inequality for Σ w/√r - c or c - Σ w·√r, which is Hölder's or Cauchy–Schwarz."""
    polynomial = poly.expand(term)
    roots = [a for a in atoms_of(polynomial) if a.free and a.op == "sqrt"]
    reciprocals = [a for a in atoms_of(polynomial) if a.free and a.op == "inv"]
    reciprocals = [a for a in reciprocals if a.args[0].op == "sqrt"]
    is_convex = len(reciprocals) > len(roots)
    weights, rest = {}, polynomial
    for atom in reciprocals if is_convex else roots:
        weight, others = poly.apart(rest, atom)
        if region.signs(weight) == {1 if is_convex else -1}:
            weights[atom], rest = weight if is_convex else build("neg", weight), poly.expand(others)
    if len(weights) < 2:
        raise Stuck
    bound = poly.as_term(rest)
    t = build("div", build("neg", bound) if is_convex else bound, poly.total(weights.values()))
    is_positive = region.positive(t)
    lost, is_lost = ZERO, rules.join()
    for atom, weight in weights.items():
        if is_convex:
            r = atom.args[0].args[0]
            law = "0 < a and 0 < b => 0 <= 1/sqrt(a) - (3*b - a*b**3)/2"
            gap = infer(law, (r, t), region.positive(r), is_positive)
        else:
            law = "0 <= a and 0 < b => 0 <= (a/b + b)/2 - sqrt(a)"
            gap = infer(law, (*atom.args, t), nonnegative(region, *atom.args), is_positive)
        terms = lost, weight, gap.conclusion.args[1]
        law = "0 <= a and 0 <= b and 0 <= c => 0 <= a + b*c"
        is_lost = infer(law, terms, is_lost, nonnegative(region, weight), gap)
        lost = is_lost.conclusion.args[1]
    lower = poly.tidy(build("sub", term, lost))
    law = "0 <= a and 0 ? b and c == a + b => 0 ? c"
    found = infer(
        law, (lost, lower, term), is_lost, sign(region, lower, relation), relation=relation
    )
    region.prover.remark(found, f"bound each root by its tangent at the mean value {t}")
    return found
