"""The sign of an elementary term: bring it to a canonical form, factor it, and go by its kind.

Sample points say which sign each factor has and which move is worth making, so that little is
attempted that is false.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted, is_linear
from certificates.language.normal import build
from certificates.language.terms import ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Goal, Prover, Stalled
from solvers.prover.shapes import visible
from solvers.prover.tactics.algebra import roots
from solvers.prover.tactics.algebra.inference import (
    Rewrite,
    Stuck,
    attempt,
    infer,
    need,
    onto,
    rewritten,
    signed_as,
    within,
)
from solvers.prover.tactics.algebra.rational import (
    atoms_of,
    by_factors,
    cleared,
    vanishing,
)
from solvers.prover.tactics.algebra.regions import Region, solved
from solvers.prover.tactics.algebra.squares import by_squares
from solvers.prover.tactics.analysis import sides
from solvers.prover.tactics.analysis.canonical import canonical
from solvers.prover.tactics.analysis.factorials import aligned
from solvers.prover.tactics.analysis.known_bounds import by_standard_bound, easy_side
from solvers.prover.tactics.analysis.minima import by_least_value, by_whole_bound
from solvers.prover.tactics.analysis.slopes import functions, leaves
from solvers.prover.tactics.analysis.subdivision import by_subdivision
from solvers.prover.tactics.analysis.variables import by_fewer_variables, by_reciprocal

_MOST_SIGNS = 80
_DEEPEST = 12
_SECONDS = 6.0


def _normalised(region: Region, term: Term) -> Rewrite:
    first = aligned(region, term)
    return onto(term, first, canonical(region, first[0]))


def _without_equations(region: Region, term: Term) -> Rewrite:
    """The term with each variable that an equation gives put in."""
    current = term, rules.join()
    for fact in region.goal.facts:
        pair, present = solved(fact.conclusion), set(leaves(current[0]))
        is_defined = pair and pair[0] in fact.conclusion.args and pair[0] in present
        if pair and (is_defined or set(leaves(fact.conclusion)) <= present):
            equation = build("eq", *pair)
            same = attempt(partial(region.close, equation, fact)) or region.follows(equation)
            current = onto(term, current, rewritten(current[0], *pair, same))
    return current


def _bases(term: Term) -> list[Term]:
    """Those whose logs the canonical form takes."""
    powers = [p for p in visible([term], "pow") if not is_interpreted(p) and p.free]
    return [power.args[0] for power in powers + (visible([term], "sqrt") if powers else [])]


def _is_settled_by_logs(term: Term) -> bool:
    """Whether it sets one product of exponentials against another, so that no bound is needed."""
    sides = [[f.op for f, _ in monomial] for monomial in poly.expand(term)]
    is_plain = all(function.op == "exp" for function in functions(term))
    return is_plain and len(sides) == 2 and all("exp" in side for side in sides)


def _vanishing(region: Region, terms: list[Term]) -> Iterator[Term]:
    """Those that are not negative, but may be 0."""
    for term in terms:
        may_vanish = term.free and not attempt(partial(region.unaided.positive, term))
        if may_vanish and region.shows(build("le", ZERO, term)):
            yield term


@dataclass(frozen=True)
class _Search:
    written: Term
    """The term as the goal has it."""
    depth: int = 0
    tried: dict[tuple[Term, frozenset[Term]], Theorem | None] = field(default_factory=dict)
    """By target and facts, shared by all depths. None also stands for one that is under way."""

    def sign(self, region: Region, term: Term, relation: str) -> Theorem:
        """That 0 < term or 0 <= term."""
        key = build(relation, ZERO, term), frozenset(region.goal.formulas[1:])
        if key not in self.tried:
            self.tried[key] = None
            try:
                self.tried[key] = self.anew(region, term, relation)
            except Stalled:
                del self.tried[key]
                raise
        return need(self.tried[key])

    def anew(self, region: Region, term: Term, relation: str) -> Theorem:
        target = build(relation, ZERO, term)
        if not term.free and (found := rules.compute(target)):
            return found
        region.prover.seconds_left()
        if len(self.tried) > _MOST_SIGNS or self.depth > _DEEPEST or -1 in region.signs(term):
            raise Stuck
        for branch in visible([term], "if")[-1:]:
            condition, attack = branch.args[0], partial(self.branch, term, relation, branch)
            for holds, side in (True, condition), (False, build("not", condition)):
                is_sure = all(samples.approximate(side, point) == 1 for point in region.points)
                if is_sure and (sure := attempt(partial(region.compared, side))):
                    return region.close(
                        target, sure, rules.discharge(side, attack(region.assuming(side), holds))
                    )
            return region.cases(condition, target, attack)
        if base := next(_vanishing(region, _bases(term)), None):
            return self.off_edge(region, term, relation, base)
        if not self.depth and (len(leaves(term)) > 1 or visible([term], "normal_cdf")):
            bounded = partial(by_standard_bound, region, term, relation, self.sign)
            may_help = functions(term) and not _is_settled_by_logs(term)
            if may_help and (found := within(region.prover, _SECONDS / 2, bounded)):
                return found
            if guard := easy_side(region, term):
                return region.cases(guard, target, lambda case, _: self.sign(case, term, relation))
            factors = [x for x in leaves(term) if x in atoms_of(poly.expand(term))]
            ends = list(_vanishing(region, factors)) if functions(term) else []
            if len(ends) == 1:
                return self.off_edge(region, term, relation, ends[0])
        equal = _normalised(region, term)
        deeper = replace(self, depth=self.depth + 1)
        if found := attempt(lambda: deeper.with_tangents(region, equal[0], relation)):
            return signed_as(term, equal, found, relation)
        form = cleared(region, equal[0])
        found = by_factors(region, form.numerator, relation, partial(deeper.factor, relation))
        return signed_as(term, equal, form.back(found, relation), relation)

    def with_tangents(self, region: Region, term: Term, relation: str) -> Theorem:
        if functions(term) or len([root for root in visible([term], "sqrt") if root.free]) < 3:
            raise Stuck
        return roots.by_tangents(region, term, relation, self.sign)

    def branch(self, term: Term, relation: str, choice: Term, case: Region, holds: bool) -> Theorem:
        guard, value = choice.args[0], choice.args[1 if holds else 2]
        same = case.close(
            build("eq", choice, value), rules.assume(guard if holds else build("not", guard))
        )
        equal = rewritten(term, choice, value, same)
        return signed_as(term, equal, self.sign(case, equal[0], relation), relation)

    def off_edge(self, region: Region, term: Term, relation: str, base: Term) -> Theorem:
        edge = partial(self.edge, term, relation, base)
        guard, target = build("lt", ZERO, base), build(relation, ZERO, term)
        # That the edge is empty is seldom so, and slow to show.
        found = attempt(partial(region.cases, guard, target, edge, both_occur=True))
        return found or region.cases(guard, target, edge)

    def edge(self, term: Term, relation: str, base: Term, case: Region, inside: bool) -> Theorem:
        """Where a base or a variable is positive, or else 0."""
        if inside:
            return self.sign(case, term, relation)
        is_zero = case.follows(build("eq", base, ZERO))
        equal = rewritten(term, base, ZERO, is_zero)
        case = case.knowing(is_zero)
        if pair := solved(is_zero.conclusion):
            same = case.close(build("eq", *pair), is_zero)
            equal = onto(term, equal, rewritten(equal[0], *pair, same))
        found = attempt(lambda: case.follows(build(relation, ZERO, equal[0])))
        return signed_as(term, equal, found or self.sign(case, equal[0], relation), relation)

    def factor(self, relation: str, region: Region, term: Term) -> Theorem:
        """The sign of an irreducible polynomial."""
        return need(next(filter(None, map(attempt, self.moves(region, term, relation))), None))

    def moves(self, region: Region, term: Term, relation: str) -> Iterator[Callable[[], Theorem]]:
        target, count = build(relation, ZERO, term), len(leaves(term))
        given = region, term, relation, self.sign
        is_told = any(map(functions, region.goal.formulas[1:]))
        if term.op in ("exp", "factorial"):
            yield lambda: region.close(target, region.positive(term))
        if term.op == "sqrt":
            law = "0 ? a => 0 ? sqrt(a)"
            yield lambda: infer(
                law, term.args, self.sign(region, term.args[0], relation), relation=relation
            )
        if not functions(term):
            yield partial(region.follows, target)
            if count > 1 and visible([term], "sqrt"):
                yield partial(by_fewer_variables, *given)
            yield partial(roots.by_squaring, *given)
            if count == 1 and (is_told or any(not a.free for a in atoms_of(poly.expand(term)))):
                yield partial(by_subdivision, *given)
            if count > 1 and (is_told or any(leaf.op == "floor" for leaf in leaves(term))):
                yield partial(by_least_value, *given)
            yield partial(by_whole_bound, *given)
            yield partial(by_squares, region, term, relation)
            return
        if is_told or visible([term], "sin", "cos", "normal_cdf"):
            yield partial(region.follows, target)
        yield partial(sides.by_coefficients, *given)
        yield partial(sides.by_exponentials, *given)
        if count > 1:
            yield partial(by_fewer_variables, *given, [self.written])
        if any(functions(root) for root in visible([term], "sqrt")):
            yield partial(roots.by_squaring, *given)
        if count > 1 or any(
            not is_linear(*exp.args) or functions(*exp.args) for exp in visible([term], "exp")
        ):
            yield partial(sides.by_logarithms, *given)
        if count > 1:
            yield partial(by_reciprocal, *given)
        yield partial(by_subdivision if count == 1 else by_least_value, *given)
        yield partial(by_whole_bound, *given)
        if count > 1:
            yield partial(by_fewer_variables, *given, [self.written], everywhere=False)
        yield partial(roots.by_squaring, *given)
        if is_told:
            yield partial(by_squares, region, term, relation)


def _informed(region: Region) -> Region:
    """The region, with each hypothesis about exp, log or powers in canonical form too."""
    for fact in region.goal.facts:
        comparison = poly.positive_form(fact.conclusion)
        if not comparison or comparison.op == "eq" or not functions(gap := poly.slack(comparison)):
            continue
        if (equal := attempt(partial(canonical, region, gap))) and equal[0] is not gap:
            known = region.close(build(comparison.op, ZERO, equal[0]), fact, equal[1])
            region = region.knowing(known, points=region.points)
    return region


def _compare(region: Region, target: Term) -> Theorem:
    comparison = poly.positive_form(target)
    if not region.points:
        raise Stuck
    if comparison is None:
        gap = poly.slack(need(poly.positive_form(build("not", target))))
        gap = build("neg", gap) if -1 in region.signs(gap) else gap
        return region.close(target, _Search(gap).sign(region, gap, "lt"))
    gap, relation = poly.slack(comparison), comparison.op
    if -1 in region.signs(gap) or (relation == "eq" and region.signs(gap)):
        raise Stuck
    search = _Search(gap)
    region = replace(region, known_points=region.points, signer=search.sign)
    is_algebraic = not functions(gap) and not visible(region.goal.formulas, "sqrt")
    equal = (gap, rules.join()) if is_algebraic else _without_equations(region, gap)
    if relation == "eq":
        plain = _normalised(region, equal[0])
        if zero := attempt(lambda: vanishing(region, plain[0])):
            law, terms = "b - a == c and c == d and d == 0 => a == b", (equal[0], plain[0])
            return region.close(
                target, infer(law, (*comparison.args, *terms), equal[1], plain[1], zero)
            )
        if visible([gap], "floor") and not visible([gap], "if"):
            raise Stuck
        halves = [search.sign(region, side, "le") for side in (equal[0], build("neg", equal[0]))]
        return region.close(target, equal[1], *halves)
    found = search.sign(_informed(region), equal[0], relation)
    return region.close(target, signed_as(gap, equal, found, relation))


def by_canonical_form(prover: Prover, goal: Goal) -> Theorem | None:
    """A comparison of elementary terms."""
    return within(prover, _SECONDS, lambda: _compare(Region(prover, goal), goal.target))
