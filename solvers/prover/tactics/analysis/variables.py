"""Name a ratio, a difference or an exponent, where that leaves fewer variables that matter."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import REAL
from certificates.language.terms import ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import specialise
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.algebra.inference import (
    Rewrite,
    Stuck,
    infer,
    onto,
    rewritten,
    signed_as,
)
from solvers.prover.tactics.algebra.rational import as_fraction, vanishing
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.algebra.roots import Signer
from solvers.prover.tactics.analysis.canonical import canonical
from solvers.prover.tactics.analysis.minima import solutions
from solvers.prover.tactics.analysis.slopes import HOLE, functions, leaves


def for_any(t: Term, value: Term, theorem: Theorem) -> Theorem:
    """A theorem about a new variable, at a value."""
    return specialise(rules.generalise(t, build("every", data=t.sort), theorem), [value])


def _tied(region: Region, x: Term) -> Iterator[tuple[Theorem, Term]]:
    """The inequalities that relate x to other variables."""
    for fact in region.goal.facts:
        bound = poly.positive_form(fact.conclusion)
        if bound and bound.op != "eq" and x in leaves(bound) and len(leaves(bound)) > 1:
            yield fact, bound


def _restated(region: Region, fact: Theorem, bound: Term, x: Term, value: Rewrite) -> Theorem:
    gap = poly.slack(bound)
    equal = rewritten(gap, x, *value)
    for step in canonical, as_fraction:
        equal = onto(gap, equal, step(region, equal[0]))
    return region.close(build(bound.op, ZERO, equal[0]), fact, equal[1])


def renamed(
    region: Region, term: Term, relation: str, x: Term, name: Term, inverse: Term, sign: Signer
) -> Theorem:
    """Show the term's sign with t for `name`, a function of x whose inverse is written in HOLE."""
    t = region.prover.fresh(REAL)
    there, back = replaced(inverse, HOLE, t), replaced(inverse, HOLE, name)
    gap = canonical(region, build("sub", x, back))
    named = rules.assume(build("eq", t, name))
    moved = rewritten(inverse, t, name, named, at=HOLE)[1]
    law, terms = "a - b == c and c == 0 and d == b => a == d", (x, back, gap[0], there)
    same = infer(law, terms, gap[1], vanishing(region, gap[0]), moved)
    points = [{**point, t: samples.approximate(name, point)} for point in region.points]
    equal = rewritten(term, x, there, same)
    inner, tied = region.knowing(named, points=points), dict(_tied(region, x))
    restated = [_restated(inner, fact, bound, x, (there, same)) for fact, bound in tied.items()]
    kept = tuple(fact for fact in inner.goal.facts if fact not in tied or x.sort is not REAL)
    inner = replace(inner, goal=replace(inner.goal, facts=kept).knowing(*restated))
    found = signed_as(term, equal, sign(inner, equal[0], relation), relation)
    found = for_any(t, name, rules.discharge(named.conclusion, found))
    region.prover.remark(found, f"write {t} for {name}")
    return found


def _separates(region: Region, term: Term, x: Term, name: Term, inverse: Term) -> bool:
    """Whether some other variable then stands only in a factor of its own, numerically."""
    moved = replaced(term, x, inverse)

    def is_factor(y: Term) -> bool:
        agreed = 0
        for point in region.points[:8]:
            t, other = samples.approximate(name, point), samples.approximate(y, point)
            a, b, c, d = (
                samples.approximate(moved, {**point, HOLE: t * u, y: other * v})
                for u in (1, 0.93)
                for v in (1, 0.89)
            )
            if math.isfinite(a * d - b * c) and abs(a) > 1e-7 and t and other:
                if not math.isclose(a * d, b * c, rel_tol=1e-6):
                    return False
                agreed += 1
        return agreed > 1

    return any(is_factor(y) for y in leaves(name) if y is not x and y.sort is REAL)


def _names(term: Term, written: Sequence[Term]) -> Iterator[Term]:
    for x, y in itertools.combinations(leaves(term), 2):
        yield from (build(op, x, y) for op in ("div", "sub", "mul"))
    for source in (*written, term):
        yield from (f.args[0] for f in [*functions(source), *visible([source], "sqrt")])


def by_fewer_variables(
    region: Region,
    term: Term,
    relation: str,
    sign: Signer,
    written: Sequence[Term] = (),
    everywhere: bool = True,
) -> Theorem:
    """`written` are earlier forms of the term, whose arguments may be worth a name. With
    `everywhere`, the hypotheses that relate three variables or more must lose one too."""
    present = set(leaves(term))
    for t, name in (fact.args for fact in region.goal.formulas[1:] if fact.op == "eq"):
        if t in present and len(set(leaves(name)) - present) == 1 < len(leaves(name)):
            raise Stuck  # the last name removed nothing but the variable that it replaced
    for name in dict.fromkeys(_names(term, [*written, *region.goal.formulas[1:]])):
        for x in (x for x in leaves(name) if x in leaves(term)):
            for inverse in itertools.islice(solutions(build("sub", name, HOLE), x), 1):
                is_safe = all(
                    len(region.signs(replaced(d, HOLE, name))) == 1
                    for d in visible([inverse], "inv")
                )
                tied = [poly.slack(b) for _, b in _tied(region, x) if len(leaves(b)) > 2]
                affected = [term, *tied] if everywhere else [term]
                if is_safe and all(_separates(region, t, x, name, inverse) for t in affected):
                    return renamed(region, term, relation, x, name, inverse, sign)
    raise Stuck


def by_reciprocal(region: Region, term: Term, relation: str, sign: Signer) -> Theorem:
    """Where the term falls to 0 as one variable grows, 1/x makes that infimum a value."""
    for x in (x for x in leaves(term) if region.signs(x) == {1}):
        near, far = (
            [samples.approximate(term, {**point, x: size}) for point in region.points[:6]]
            for size in (1e3, 1e6)
        )
        if all(abs(b) < min(a / 100 + 1e-7, 0.01) for a, b in zip(near, far, strict=True)):
            return renamed(region, term, relation, x, build("inv", x), build("inv", HOLE), sign)
    raise Stuck
