"""Prove a goal about integrals: put in their values, or else compare their integrands."""

import itertools
import math
from collections.abc import Iterator
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ONE, TRUE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import over, replaced, visible
from solvers.prover.tactics.algebra.inference import attempt, need
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.integrals.areas import Integrator, area_of
from solvers.prover.tactics.logic.closing import linear
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.logic.substitution import abstracted

_DEGREES = 1, 2, 4, 6, 9


def by_existence(prover: Prover, goal: Goal) -> Theorem | None:
    """Settle whether each integral in the target exists."""
    atoms = visible([goal.target], "has_integral")
    areas = (area_of(prover, goal, *atom.args, wants_value=False) for atom in atoms)
    facts = [area.proof for area in areas if area]
    return linear(prover, goal.knowing(*facts)) if facts else None


def by_pole(prover: Prover, goal: Goal) -> Theorem | None:
    """Show that an integrand lacks a value, at a zero of a term in the condition for one."""
    from solvers.backends.integrating import zeros  # late, as it loads SymPy

    x, facts = goal.unused_variable(REAL), list[Theorem]()
    for formula in visible([goal.target], "all"):
        domain, function = formula.args
        body = value_at(function, x) if domain.data is REAL else TRUE
        if body.op != "implies":
            continue
        ends = [
            side for bound in visible(body.args[:1], "lt") for side in bound.args if side is not x
        ]
        gaps = (
            poly.slack(c) for c in visible(body.args[1:], "lt", "le", "eq") if poly.positive_form(c)
        )
        places = [
            c for gap in gaps if x in gap.free and len(ends) == 2 for c in zeros(gap, x, *ends)
        ]
        places += [build("div", build("add", c, end), number(2)) for c in places for end in ends]
        for c in prover.first(6, places, "poles"):
            there = goal.aiming(build("not", value_at(function, c)))
            if samples.approximate(there.target, {}) != 0 and (
                fault := prover.prove(there, Effort.SIDE)
            ):
                facts += fault, rules.instance(domain, function, c)
                break
    return linear(prover, goal.knowing(*facts)) if facts else None


def by_values(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """The goal with a closed form in place of each integral that has one."""
    rest, equations = goal, list[Theorem]()
    for atom in prover.first(8, visible(goal.formulas, "integral"), "integrals"):
        area = area_of(prover, goal, *atom.args, wants_value=True)
        if area and area.value and not visible([area.value], "integral"):
            equations.append(area.proof)
            put = partial(replaced, old=atom, new=area.value)
            facts = [
                fact
                if put(fact.conclusion) is fact.conclusion
                else prover.solve(put(fact.conclusion), [fact, area.proof])
                for fact in rest.facts
            ]
            rest = Goal(put(rest.target), hints=goal.hints).knowing(*filter(None, facts))
    found = prover.prove(rest, effort) if equations else None
    found = found and prover.solve(goal.target, [found, *equations])
    return prover.remark(found, "integrate, by the fundamental theorem of calculus")


def _fitted(h: Term, x: Term, a: Term, b: Term, mean: float) -> Iterator[Term]:
    """Polynomials just below a function, whose mean is nearer to the function's than to `mean`."""
    import numpy as np

    places = np.linspace(samples.approximate(a, {}), samples.approximate(b, {}), 201)
    values = np.array([samples.approximate(h, {x: float(place)}) for place in places])
    room = float(np.mean(values[1:] + values[:-1]) / 2 - mean)
    for degree in _DEGREES if math.isfinite(room) and room > 0 else ():
        fit = np.polynomial.Polynomial.fit(places, values, degree).convert()
        if abs(fit(places) - values).max() < room / 4:
            weights = (
                samples.simple(c.real, int(1000 / room)) for c in (fit - room / 2).coef.tolist()
            )
            yield poly.total(
                build("mul", number(c), build("pow", x, number(k))) for k, c in enumerate(weights)
            )
            return


def _under_majorants(region: Region, x: Term, h: Term, a: Term, b: Term) -> Iterator[Term]:
    """Functions below one that is not positive."""
    opposite = Integrator(region, over(x, build("neg", h)), a, b, wants_value=True)
    yield from (replaced(build("neg", g), opposite.x, x) for g, _ in opposite.majorants())


def _compared(prover: Prover, goal: Goal, comparison: Term, a: Term, b: Term) -> Theorem | None:
    """Gather the integrals over one interval into one. Integrate that, or bound its integrand."""
    slack, x = poly.expand(poly.slack(comparison)), goal.naming(comparison).unused_variable(REAL)
    region, rest, h = Region(prover, goal), poly.slack(comparison), ZERO
    facts = [
        region.follows(build("le", a, b)),
        need(area_of(prover, goal, over(x, h), a, b, wants_value=True)).proof,
    ]
    for atom in (atom for atom in visible([comparison], "integral") if atom.args[1:] == (a, b)):
        weight, f = poly.apart(slack, atom)[0], atom.args[0]
        exists = need(area_of(prover, goal, f, a, b, wants_value=False)).proof
        more = build("add", h, build("mul", weight, value_at(f, x)))
        whole = Integrator(region, over(x, more), a, b, wants_value=False)
        facts += exists, whole.linear((ONE, over(x, h)), (weight, f), exists, *facts)
        h, rest = more, poly.tidy(build("sub", rest, build("mul", weight, atom)))
    known = goal.knowing(*facts)
    if (area := area_of(prover, goal, over(x, h), a, b, wants_value=True)) and area.value:
        ends = prover.prove(
            goal.aiming(build(comparison.op, ZERO, build("add", area.value, rest))), Effort.STEP
        )
        return ends and linear(prover, known.knowing(area.proof, ends))
    length = build("sub", b, a)
    floors = [ZERO]
    if rest is not ZERO and region.shows(build("lt", a, b)):
        floors.append(level := build("div", build("neg", rest), length))
        floors += [] if comparison.free else _fitted(h, x, a, b, samples.approximate(level, {}))
    for floor in itertools.chain(floors, _under_majorants(region, x, h, a, b)):
        if -1 in whole.inside.signs(replaced(build("sub", h, floor), x, whole.x)):
            continue
        below = need(area_of(prover, goal, over(x, floor), a, b, wants_value=True))
        enough = goal.aiming(build(comparison.op, ZERO, build("add", need(below.value), rest)))
        name = "integral_equal" if comparison.op == "eq" else "integral_monotone"
        law = prover.use(name, over(x, floor), over(x, h), a, b)
        ends = None if samples.looks_false(enough) else prover.prove(enough, Effort.STEP)
        if ends and (order := apply(prover, law, known.knowing(below.proof), Effort.STEP)):
            return linear(prover, known.knowing(below.proof, ends, order))
    return None


def _additive(prover: Prover, goal: Goal, atoms: list[Term]) -> Iterator[Theorem | None]:
    """How the integrals of one function over different intervals are related."""
    for f in dict.fromkeys(atom.args[0] for atom in atoms):
        ends = dict.fromkeys(end for atom in atoms if atom.args[0] is f for end in atom.args[1:])
        for a, b in itertools.permutations(prover.first(4, ends, "ends of integrals"), 2):
            yield prover.use("integral_reversed", f, a, b)
            if prover.prove(goal.aiming(build("le", a, b)), Effort.GLANCE):
                yield from (prover.use("integral_split", f, a, b, c) for c in ends)
                if area := area_of(prover, goal, f, a, b, wants_value=False):
                    law = prover.use("integral_nonnegative", f, a, b)
                    yield area.proof
                    yield apply(prover, law, goal.knowing(area.proof), Effort.SIDE)


def by_sums(prover: Prover, goal: Goal) -> Theorem | None:
    """The integral of a monotone function lies between two sums of its values."""
    facts: list[Theorem] = []
    for atom in visible([goal.target], "integral"):
        f, a, b = atom.args
        if a.sort is b.sort is INT and (area := area_of(prover, goal, f, a, b, wants_value=False)):
            laws = (
                prover.use(f"integral_of_{way}", f, a, b) for way in ("decreasing", "increasing")
            )
            found = (apply(prover, law, goal.knowing(area.proof), Effort.STEP) for law in laws)
            facts += itertools.islice(filter(None, found), 1)
    if not facts:
        return None
    atoms = visible([goal.target], "integral")
    return abstracted(
        prover, goal.knowing(*facts), atoms, partial(prover.prove, effort=Effort.STEP)
    )


def by_integrands(prover: Prover, goal: Goal) -> Theorem | None:
    comparison, atoms = poly.positive_form(goal.target), visible([goal.target], "integral")
    if comparison is None or not atoms:
        return None
    for choice in (c for c in visible([comparison], "if") if visible([c], "integral")):
        cases = [goal.aiming(replaced(comparison, choice, branch)) for branch in choice.args[1:]]
        first = by_integrands(prover, cases[0])
        second = first and by_integrands(prover, cases[1])
        return first and second and prover.solve(goal.target, [first, second])
    intervals = dict.fromkeys(atom.args[1:] for atom in atoms)
    if len(intervals) > 1:
        return linear(prover, goal.knowing(*filter(None, _additive(prover, goal, atoms))))
    found = attempt(partial(_compared, prover, goal, comparison, *atoms[0].args[1:]))
    return prover.remark(found, "compare the integrands")
