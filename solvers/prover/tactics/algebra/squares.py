"""A polynomial's sign as a sum of squares, with the hypotheses as multipliers."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.tactics.algebra.inference import Stuck, attempt, infer
from solvers.prover.tactics.algebra.rational import (
    Ring,
    atoms_of,
    cleared,
    multiplied,
    nonnegative,
)
from solvers.prover.tactics.algebra.regions import Region

_MOST_ATOMS = 12
_MOST_HYPOTHESES = 10
_HIGHEST_DEGREE = 12


@dataclass(frozen=True)
class _Fact:
    """0 < term, 0 <= term or term == 0."""

    term: Term
    relation: str
    proof: Theorem

    @property
    def weakened(self) -> tuple[Term, Theorem]:
        return self.term, infer("0 ? a => 0 <= a", (self.term,), self.proof, relation=self.relation)


def _polynomial_fact(region: Region, fact: Theorem, comparison: Term) -> _Fact:
    form, relation = cleared(region, poly.slack(comparison)), comparison.op
    if relation == "eq":
        law = "a == b and c*(b - a) == d => d == 0"
        terms = *comparison.args, form.scale, form.numerator
        return _Fact(form.numerator, "eq", infer(law, terms, fact, form.equation))
    sign = region.close(build(relation, ZERO, form.term), fact)
    return _Fact(form.numerator, relation, form.forth(sign, relation))


def _facts(region: Region, term: Term) -> list[_Fact]:
    """What is known of the term's atoms and of those tied to them. Roots are named."""
    wanted = set(atoms_of(poly.expand(term)))
    found: list[_Fact] = []
    waiting = [(f, c) for f in region.goal.facts[::-1] if (c := poly.positive_form(f.conclusion))]
    named = set[Term]()
    for _ in range(2):
        for root in [a for a in atoms_of(*map(poly.atom, wanted - named)) if a.op == "sqrt"]:
            named.add(root)
            square = infer("0 <= a => sqrt(a)**2 == a", root.args, nonnegative(region, *root.args))
            gap = build("sub", *square.conclusion.args)
            found.append(_Fact(gap, "eq", region.close(build("eq", gap, ZERO), square)))
            found.append(_Fact(root, "le", nonnegative(region, root)))
            wanted |= set(atoms_of(poly.expand(gap)))
        for fact, comparison in list(waiting):
            own = set(atoms_of(poly.expand(poly.slack(comparison))))
            if own & wanted and len(own | wanted) <= _MOST_ATOMS:
                waiting.remove((fact, comparison))
                if known := attempt(lambda: _polynomial_fact(region, fact, comparison)):  # noqa: B023
                    found.append(known)
                    wanted |= set(atoms_of(poly.expand(known.term)))
    exps = [a for a in atoms_of(*map(poly.atom, wanted)) if a.op == "exp"]
    radicands = {poly.tidy(root.args[0]) for root in named}  # the equations say their signs
    found = [f for f in found if f.term.free or f.relation == "eq" or f.term in named]
    found = [f for f in found if f.term not in radicands or f.relation == "eq"]
    return [*found, *(_Fact(a, "lt", region.positive(a)) for a in exps)]


def _added(first: _Fact, second: _Fact) -> _Fact:
    if first.relation == "lt":
        first, second = second, first
    law, terms = "0 <= a and 0 ? b => 0 ? a + b", (first.term, second.term)
    proof = infer(law, terms, first.weakened[1], second.proof, relation=second.relation)
    return _Fact(build("add", *terms), second.relation, proof)


def _multipliers(given: list[_Fact], atoms: list[Term]) -> Iterator[_Fact]:
    """Positive polynomials. A multiple of the target may be a sum of squares where it is none."""
    total = _Fact(ONE, "lt", rules.join())
    yield total
    linear = [f for f in given if all(sum(n for _, n in m) <= 1 for m in poly.expand(f.term))]
    if any(fact.relation == "lt" for fact in linear):
        total = _Fact(ZERO, "le", rules.join())
    squares = [_Fact(build("pow", a, number(2)), "le", infer("=> 0 <= a**2", (a,))) for a in atoms]
    for fact in linear or squares:
        total = _added(total, fact)
    yield total


def by_squares(region: Region, term: Term, relation: str) -> Theorem:
    """That 0 < term or 0 <= term, for a polynomial in its atoms."""
    facts = _facts(region, term)
    given = [fact for fact in facts if fact.relation != "eq"][:_MOST_HYPOTHESES]
    equations = [fact for fact in facts if fact.relation == "eq" and poly.expand(fact.term)]
    atoms = atoms_of(poly.expand(term), *(poly.expand(f.term) for f in (*given, *equations)))
    if not 0 < len(atoms) <= _MOST_ATOMS:
        raise Stuck
    from solvers.prover.tactics.algebra import gram  # late: SciPy is slow to import

    ring = Ring(atoms)
    signs, zeros = ([ring.of(poly.expand(f.term)) for f in some] for some in (given, equations))
    one, other = _multipliers(given, atoms)
    for scale, extra in (one, 0), (one, 1), (other, 0), (one, 2):
        target = ring.of(poly.expand(scale.term)) * ring.of(poly.expand(term))
        degree = int(target.total_degree()) + extra
        if degree > _HIGHEST_DEGREE:
            continue
        squares = gram.sum_of_squares(target, signs, zeros, degree, region.prover.seconds_left)
        if squares is None:
            continue
        total = _Fact(ZERO, "le", rules.join())
        for square in squares:
            used = [given[i] for i in square.hypotheses]
            total = _added(total, _summand(square.weight, ring.term(square.root), used))
            part = square.root**2 * ring.of(poly.constant(square.weight))
            for i in square.hypotheses:
                part *= signs[i]
            target -= part
        if relation == "lt" and total.relation != "lt":
            continue
        for fact, quotient in zip(equations, gram.divided(target, zeros)[0], strict=True):
            law, terms = "0 ? a and b == 0 => 0 ? a + c*b", (total.term, fact.term)
            multiple = ring.term(quotient)
            proof = infer(law, (*terms, multiple), total.proof, fact.proof, relation=total.relation)
            summed = build("add", total.term, build("mul", multiple, fact.term))
            total = _Fact(summed, total.relation, proof)
        sign = total.proof if relation == "lt" else total.weakened[1]
        law = "0 < a and a*b == c and 0 ? c => 0 ? b"
        found = infer(law, (scale.term, term, total.term), scale.proof, sign, relation=relation)
        region.prover.remark(found, f"write {term} as a sum of {len(squares)} weighted squares")
        return found
    raise Stuck


def _summand(weight: Fraction, root: Term, used: list[_Fact]) -> _Fact:
    parts = [(number(weight), rules.join())]
    if root is ONE and all(fact.relation == "lt" for fact in used):
        product, proof = multiplied([*parts, *((f.term, f.proof) for f in used)], "lt")
        return _Fact(product, "lt", proof)
    parts.append((build("pow", root, number(2)), infer("=> 0 <= a**2", (root,))))
    product, proof = multiplied([*parts, *(fact.weakened for fact in used)], "le")
    return _Fact(product, "le", proof)
