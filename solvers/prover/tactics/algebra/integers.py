"""Floors, remainders and equations in integers, by exact division and by branching on a model."""

import itertools
import math
import re
from collections.abc import Iterator
from functools import partial

from certificates.kernel import oracle, rules
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import translate
from certificates.language.normal import build
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Goal, Prover, specialise
from solvers.prover.shapes import visible
from solvers.prover.tactics.algebra.inference import attempt, infer, rewritten
from solvers.prover.tactics.algebra.rational import as_fraction, cleared
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.logic.closing import MEDIUM, atoms, linear

_BRANCHINGS = 16
MODEL_STEPS = 200_000
_NUMBER = r"(\d+(?:\.\d+)?)\??"
_VALUE = re.compile(rf"\((c\d+)\s+(\(-\s+)?(?:\(/\s+{_NUMBER}\s+{_NUMBER}\)|{_NUMBER})")


def real_model(prover: Prover, goal: Goal) -> dict[Term, float] | None:
    """Reals at which z3 finds the facts true and the target false, with every function unknown."""
    script = translate([build("not", goal.target), *goal.formulas[1:]], purified=True)
    numbers = {name: term for term, name in script.symbols.items() if name.startswith("c")}
    query = oracle.Query(script.text, "nlsat").replay + f"(get-value ({' '.join(numbers)}))"
    budget = oracle.Budget(MODEL_STEPS, min(1.0, prover.seconds_left()))
    answer = oracle.run(
        "(set-option :pp.decimal true)(set-option :pp.decimal_precision 30)" + query, budget
    )
    if not answer.startswith("sat"):
        return None
    return {
        numbers[name]: (-1 if minus else 1) * float(plain or top) / float(bottom or 1)
        for name, minus, top, bottom, plain in _VALUE.findall(answer)
    }


def _division(region: Region, floor: Term) -> Theorem:
    """That d·q <= a < d·q + d, for q = floor(a/d). Between integers, < leaves a gap of 1."""
    form, (x,) = cleared(region, floor.args[0]), floor.args
    parts = poly.expand(form.numerator), poly.expand(form.scale)
    whole = number(math.lcm(*(c.denominator for part in parts for c in part.values())))
    a, d = (poly.tidy(build("mul", whole, part)) for part in (form.numerator, form.scale))
    law = "0 < b and b*a == c and d <= a and a < d + 1 => b*d <= c and c < b*d + b"
    facts = (
        region.close(build("lt", ZERO, d), form.is_positive),
        region.close(build("eq", build("mul", d, x), a), form.equation),
        region.close(build("and", build("le", floor, x), build("lt", x, build("add", floor, ONE)))),
    )
    return infer(law, (x, d, a, floor), *facts)


def _shift(region: Region, a: Term, b: Term) -> Theorem | None:
    """Floors whose arguments differ by an integer differ by the same."""
    gap, same = as_fraction(region, build("sub", a.args[0], b.args[0]))
    if (whole := poly.tidy(gap)).sort is not INT:
        return None
    k = region.prover.fresh(INT)
    named, equation = rules.assume(build("eq", k, whole)), build("eq", a, build("add", b, whole))
    apart = region.close(build("eq", build("sub", a.args[0], b.args[0]), k), same, named)
    found = region.close(equation, region.close(build("eq", a, build("add", b, k)), apart), named)
    general = rules.generalise(
        k, build("every", data=INT), rules.discharge(named.conclusion, found)
    )
    return specialise(general, [whole])


def _splits(goal: Goal, model: dict[Term, float]) -> Iterator[Term]:
    """That no integer lies between two neighbours, wherever the model puts one there."""
    floors = visible(goal.formulas, "floor")
    unknowns = [u for u in (*floors, *visible(goal.formulas, "variable")) if u.sort is INT]
    sides = [s for c in visible(goal.formulas, "lt", "le", "eq") for s in c.args if s.sort is INT]
    pairs = itertools.product(floors, dict.fromkeys([*unknowns, *sides]))
    for a, b in *pairs, *((u, ZERO) for u in unknowns):
        gap = sum(
            c * math.prod(model.get(atom, math.nan) ** n for atom, n in monomial)
            for monomial, c in poly.expand(build("sub", a, b)).items()
        )
        if math.isfinite(gap) and abs(gap - round(gap)) > 1e-9 and (b is ZERO or abs(gap) < 1):
            edge = build("add", b, number(math.floor(gap)))
            yield build("or", build("le", a, edge), build("le", build("add", edge, ONE), a))


def by_division(prover: Prover, goal: Goal) -> Theorem | None:
    floors, region = visible(goal.formulas, "floor"), Region(prover, goal)
    if not floors and any(atom.sort is not INT for atom in atoms(goal.target)):
        return None
    floors = prover.first(6, floors, "floors")
    facts = [attempt(partial(_division, region, floor)) for floor in floors]
    for a, b in itertools.combinations(floors, 2):
        if shift := attempt(partial(_shift, region, a, b)):
            facts.append(shift)
            if shift.conclusion.op == "eq" and (comparison := poly.positive_form(goal.target)):
                facts.append(
                    rewritten(poly.slack(comparison), a, shift.conclusion.args[1], shift)[1]
                )
    goal = goal.knowing(*filter(None, facts))
    found = linear(prover, goal, MEDIUM) if floors else None
    for _ in range(0 if found else _BRANCHINGS):
        if (model := real_model(prover, goal)) is None:
            found = prover.solve(goal.target, goal.facts, "nlsat", MODEL_STEPS)
            break
        splits = list(itertools.islice(_splits(goal, model), 4))
        if not splits or (split := prover.solve(build("and", *splits), [])) is None:
            break
        goal = goal.knowing(split)
    return prover.remark(found, "divide with remainder, and split between neighbouring integers")
