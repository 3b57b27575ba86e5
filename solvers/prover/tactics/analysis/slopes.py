"""A function's sign, from its value at one point and its derivative's sign from there on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build, normal, value_at
from certificates.language.sorts import REAL
from certificates.language.terms import FALSE, ONE, ZERO, Term, abstract, number, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal
from solvers.prover.samples import Point
from solvers.prover.shapes import replaced
from solvers.prover.tactics.algebra.inference import attempt, infer, need, rewritten
from solvers.prover.tactics.algebra.rational import atoms_of, by_power, cleared, factors
from solvers.prover.tactics.algebra.regions import Region, times
from solvers.prover.tactics.algebra.roots import Signer
from solvers.prover.tactics.analysis.canonical import canonical
from solvers.prover.tactics.logic import deduction

BETWEEN = (0.5, 0.03, 0.97, 0.27, 0.73)
HOLE = variable("#x", REAL)


def _parts(term: Term) -> Iterator[tuple[Term, bool]]:
    """Each part that is not constant, and whether calculus takes it for an independent variable."""
    seen, stack = set[Term](), [term]
    while stack:
        if (part := stack.pop()).free and part not in seen:
            seen.add(part)
            is_leaf = part.op in ("floor", "factorial", "comb") or samples.unknowns([part]) == [
                part
            ]
            stack += () if is_leaf else reversed(part.args)
            yield part, is_leaf


def leaves(term: Term) -> list[Term]:
    return [part for part, is_leaf in _parts(term) if is_leaf]


def functions(term: Term) -> list[Term]:
    """The parts that are not algebraic in the leaves."""
    inner = (part for part, is_leaf in _parts(term) if not is_leaf)
    return [part for part in inner if not is_interpreted(part) and part.op not in ("inv", "sqrt")]


@dataclass(frozen=True)
class Quotient:
    """A term over a positive weight, as a function of x."""

    term: Term
    weight: Term
    x: Term
    curve: Term
    slope_factors: Sequence[Term]

    def at(self, place: Term) -> Term:
        return value_at(self.curve, place)

    def slope(self, place: Term) -> Term:
        return build("derivative", self.curve, place)

    @property
    def difficulty(self) -> tuple[int, int]:
        return difficulty(*self.slope_factors)


def difficulty(*polynomials: Term) -> tuple[int, int]:
    """A guess at how hard their signs are: their transcendental monomials, then all of them."""
    sums = [expanded for term in polynomials if len(expanded := poly.expand(term)) > 1]
    kinds = {tuple(pair for pair in m if functions(pair[0])) for p in sums for m in p}
    return sum(n for kind in kinds for _, n in kind), sum(map(len, sums))


def _weights(term: Term, x: Term) -> Iterator[Term]:
    """Divisors that leave some part constant or bare, so that differentiating removes it."""
    yield ONE
    polynomial = poly.expand(term)
    moving = [a for a in atoms_of(polynomial) if functions(a) and x in leaves(a)]
    algebraic = {m: c for m, c in polynomial.items() if not any(a in moving for a, _ in m)}
    shared = factors(poly.as_term(poly.minus(polynomial, algebraic)))[1]
    yield poly.monomial_term((f, n) for f, n in shared if not functions(f))
    yield poly.apart(polynomial, x)[0]
    for atom in moving:
        parts = by_power(polynomial, atom)
        top = poly.as_term(parts[max(parts)])
        if atom.op == "exp":
            yield poly.as_term(parts[min(parts)])
            yield build("pow", atom, number(max(parts)))
            top = build("mul", top, build("pow", atom, number(max(parts))))
        yield top


def quotients(region: Region, term: Term, x: Term) -> Iterator[Quotient]:
    seen = set[Term]()
    for whole in _weights(term, x):
        parts = [(f, n) for f, n in factors(whole)[1] if x in leaves(f)]
        turned = [(poly.tidy(times(min(region.signs(f), default=1), f)), n) for f, n in parts]
        weight = poly.monomial_term(turned)
        if weight in seen or any(region.signs(f) != {1} for f, _ in turned):
            continue
        seen.add(weight)
        if found := attempt(lambda: _quotient(region, term, weight, x)):  # noqa: B023
            yield found


def _quotient(region: Region, term: Term, weight: Term, x: Term) -> Quotient:
    curve = normal(abstract([HOLE], replaced(build("div", term, weight), x, HOLE)))
    slope = canonical(region.dry, build("derivative", curve, x))[0]
    found = factors(cleared(region.dry, slope).numerator)[1]
    return Quotient(term, weight, x, curve, [factor for factor, _ in found])


def _on_the_way(points: Sequence[Point], x: Term, anchor: Term, t: Term, way: int) -> list[Point]:
    """The points on one side of the anchor, each with a value of t between the two."""
    found: list[Point] = []
    for n, point in enumerate(points):
        start, end = samples.approximate(anchor, point), samples.approximate(x, point)
        if way * (end - start) > 0:
            found.append({**point, t: start + BETWEEN[n % len(BETWEEN)] * (end - start)})
    return found


def _rise(
    region: Region, h: Quotient, anchor: Term, way: int, relation: str, sign: Signer
) -> Theorem:
    """That the quotient is higher at x than at the anchor, from which x lies this way."""
    prover, t = region.prover, region.prover.fresh(REAL)
    a, b = (anchor, h.x)[::way]
    between = rules.assume(build("and", build("lt", a, t), build("lt", t, b)))
    inner = region.knowing(between, points=_on_the_way(region.points, h.x, anchor, t, way))
    steep = sign(inner, times(way, h.slope(t)), relation)

    mean = rules.mean_value(h.curve, a, b)
    mean = need(
        deduction.apply_by(prover, mean, region.goal, lambda part: _regular(region, part, sign))
    )
    domain, function = need(deduction.existential(mean.conclusion))
    meets = rules.assume(build("not", value_at(function, t)))
    law = "0 ? d*a and b < c and e - f == a*(c - b) => 0 ? d*(e - f)"
    terms = h.slope(t), a, b, number(way), h.at(b), h.at(a)
    steep = rules.discharge(between.conclusion, steep)
    risen = infer(law, terms, steep, meets, rules.assume(build("lt", a, b)), relation=relation)
    denied = rules.assume(build("not", risen.conclusion))
    never = region.close(value_at(function, t), rules.discharge(meets.conclusion, risen), denied)
    clash = region.close(FALSE, mean, rules.generalise(t, domain, never))
    return region.close(risen.conclusion, rules.discharge(denied.conclusion, clash))


def _regular(region: Region, goal: Goal, sign: Signer) -> Theorem | None:
    """One of the conditions for continuity or for a derivative."""
    if found := region.prover.prove(goal, Effort.GLANCE):
        return found
    inner = Region(region.prover, goal)
    comparison = poly.positive_form(goal.target)
    is_sign = goal.target.op == "lt" and goal.target.args[0] is ZERO
    if is_sign and (found := attempt(lambda: inner.positive(goal.target.args[1]))):
        return found
    if found := region.prover.prove(goal, Effort.SIDE):
        return found
    if comparison is None and goal.target.op == "not" and poly.positive_form(*goal.target.args):
        gap = poly.slack(*goal.target.args)
        comparison = build("lt", ZERO, times(min(inner.signs(gap), default=1), gap))
    if comparison is None or comparison.op not in ("lt", "le"):
        return None
    return inner.close(goal.target, sign(inner, poly.slack(comparison), comparison.op))


def from_anchor(region: Region, h: Quotient, anchor: Term, relation: str, sign: Signer) -> Theorem:
    """The sign of the quotient's term, if the quotient is least at the anchor."""
    x, lowest, is_positive = h.x, h.at(anchor), region.positive(h.weight)
    touches = relation == "lt" and samples.signs(lowest, region.points) != {1}
    start = sign(region, lowest, "le" if touches else relation)

    proofs = []
    for way in 1, -1:
        guard = build("lt", *(anchor, x)[::way])
        case = region.assuming(guard)
        is_seen = any(samples.approximate(guard, point) == 1 for point in region.points)
        found = None if is_seen else case.shows(FALSE)
        found = found or _rise(case, h, anchor, way, "lt" if touches else "le", sign)
        proofs.append(rules.discharge(guard, found))
    same = build("eq", x, anchor)
    level = rules.discharge(same, rewritten(h.at(HOLE), x, anchor, rules.assume(same), at=HOLE)[1])
    law = "implies(a < b, 0 < c - d) and implies(b < a, 0 < -(d - c))"
    if touches:
        law, level = f"{law} and not b == a and 0 <= d => 0 < c", region.follows(build("not", same))
    else:
        law = f"{law.replace('0 <', '0 <=')} and implies(b == a, c == d) and 0 ? d => 0 ? c"
    found = infer(law, (anchor, x, h.at(x), lowest), start, *proofs, level, relation=relation)
    law = "0 < b and 0 ? a/b => 0 ? a"
    found = infer(law, (h.term, h.weight), is_positive, found, relation=relation)
    how = f"{h.at(x)} is least at {x} = {anchor}, by the sign of its derivative"
    return need(region.prover.remark(found, how))
