"""The functions that order symbols stand for, as in n**O(1) or (1 + o(1))·n."""

import itertools
from collections.abc import Iterator

from certificates.language.normal import build, value_at
from certificates.language.sorts import REAL, FunctionSort
from certificates.language.terms import ZERO, Term, subterms, variable
from solvers.prover.goals import Prover
from solvers.prover.shapes import over, replaced, visible
from solvers.prover.tactics.limits.derivations import term
from solvers.prover.tactics.limits.solving import inverted, solution

_T = variable("#t", REAL)


def ranges_over_functions(formula: Term) -> bool:
    return formula.op == "all" and isinstance(formula.args[0].data, FunctionSort)


def _as_function(value: Term, applied: Term) -> Term | None:
    """The function that has this value, a term in t, at the argument where it is applied."""
    point, x = applied.args[1], variable("#x", applied.args[0].sort.parameters[0])  # type: ignore[union-attr]
    body = replaced(value, point, x)
    if _T in body.free and (t := inverted(point, x, _T)) is not None:
        body = replaced(body, _T, t)
    return None if _T in body.free else over(x, body)


def _orders(formula: Term, applied: Term) -> list[Term]:
    """What the unknown value is compared with."""
    pairs = (
        [value_at(f, _T) for f in atom.args[1:]] for atom in visible([formula], "big_o", "little_o")
    )
    return [pair[pair[0] is applied] for pair in pairs if applied in pair]


def guesses(prover: Prover, formula: Term) -> Iterator[list[Term]]:
    """Functions for the outer quantifiers of the formula, at which it may fail."""
    names = []
    while ranges_over_functions(formula):
        names.append(prover.fresh(formula.args[0].data))
        formula = value_at(formula.args[1], names[-1])
    parts = list(
        subterms(
            *(value_at(f, _T) for a in visible([formula], "big_o", "little_o") for f in a.args[1:])
        )
    )
    values = [
        next((p for p in parts if p.op == "apply" and p.args[0] is h and not p.loose), None)
        for h in names
    ]
    applied = [value for value in values if value is not None]
    if len(applied) < len(names):
        return
    sizes = [[*_orders(formula, value), ZERO][0] for value in applied]
    options: list[list[Term]] = []
    for atom in visible([formula], "eventually"):
        link = value_at(atom.args[1], _T)
        for (i, value), rest in itertools.product(enumerate(applied), (False, True)):
            others = [size if rest else ZERO for size in sizes]
            sides = (
                list(link.args)
                if link.op in ("eq", "le", "lt") and link.args[0] is not ZERO
                else []
            )
            for other, stand_in in zip(applied, others, strict=True):
                sides = [
                    side if other is value else replaced(side, other, stand_in) for side in sides
                ]
            if sides and (found := solution(sides, value)) is not None:
                options += [] if link.op == "eq" else [[ZERO] * len(sizes), sizes]
                options.append([*others[:i], found, *others[i + 1 :]])
    for factor in ("g", "2*g", "0", "-g", "g/2", "g/log(t)", "g*log(t)", "100*g", "g/100"):
        options.append(
            [
                term(factor, g=size, t=build("floor", _T) if build("floor", _T) in parts else _T)
                for size in sizes
            ]
        )
    for option in dict.fromkeys(map(tuple, options)):
        functions = [f for pair in zip(option, applied, strict=True) if (f := _as_function(*pair))]
        if len(functions) == len(names):
            yield functions
