"""Ask z3 for a point. It sees exp and log as unknown functions, so a model is only a guess."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from certificates.kernel.oracle import Budget, Query, Strategy, run
from certificates.kernel.translation import is_linear, translate
from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Record, Table, Undefined, evaluate
from certificates.language.normal import build
from certificates.language.sorts import INT, REAL
from certificates.language.terms import FALSE, Term, make, number, subterms
from solvers.search.cells import Cells, scalar
from solvers.search.grounding import WITNESS, Grounding
from solvers.search.work import Work

_LONGEST_NUMERAL = 20_000
_SLOWEST_RATE = 600_000
"""In z3's steps a second."""


def model(
    formula: Term, parameters: Sequence[Term], sizes: Cells, steps: int, work: Work
) -> Cells | None:
    """Exact cells at which the normal formula may be true, with these sizes."""
    grounding = Grounding(dict(sizes), work)
    ground = grounding.formula(formula, parameters)
    ground = build("and", ground, *grounding.congruences)
    terms = list(subterms(ground))
    if ground is FALSE or any(t.op == "number" and _is_long(t.data) for t in terms):
        return None
    has_integers = any(t.sort is INT and t.op in ("variable", "floor") for t in terms)
    strategy: Strategy = "smt" if has_integers or is_linear(ground) else "nlsat"
    script = translate([ground], purified=strategy == "nlsat")
    asked = {
        cell: script.symbols[v] for cell, v in grounding.unknowns.items() if v in script.symbols
    }
    commands = Query(script.text, strategy).replay
    if asked:
        question = f"(get-value ({' '.join(asked.values())}))"
        commands += f"{question}(set-option :pp.decimal true){question}"
    work.spend(steps // 2)
    # z3 does not count its arithmetic on algebraic numbers, so a clock stands behind the steps.
    seconds = min(work.seconds, 0.15 + steps / _SLOWEST_RATE)
    answer = _parse(run(commands, Budget(steps, seconds)))
    if answer[:1] != ["sat"] or (asked and len(answer) != 3):
        return None
    cells = dict(grounding.sizes)
    for i, cell in enumerate(asked):
        value = _value(answer[1][i][1], answer[2][i][1])
        if value is None:
            return None
        cells[cell] = int(value) if grounding.unknowns[cell].sort is INT else value
    return _with_arguments(cells, grounding)


def _is_long(value: Fraction) -> bool:
    return max(value.numerator.bit_length(), value.denominator.bit_length()) > 3 * _LONGEST_NUMERAL


def _parse(text: str) -> list[Any]:
    stack: list[list[Any]] = [[]]
    for token in re.findall(r'"[^"]*"|[()]|[^\s()]+', text):
        if token == "(":
            stack.append([])
        elif token == ")" and len(stack) > 1:
            stack[-2].append(stack.pop())
        else:
            stack[-1].append(token)
    return stack[0]


def _rational(expression: Any) -> Fraction | None:
    match expression:
        case str() if re.fullmatch(r"-?[0-9.]+\??", expression):
            return Fraction(expression.rstrip("?")) if len(expression) < _LONGEST_NUMERAL else None
        case ["-", inner] if (a := _rational(inner)) is not None:
            return -a
        case ["/", top, bottom] if (a := _rational(top)) is not None and (b := _rational(bottom)):
            return a / b
    return None


def _value(exact: Any, decimal: Any) -> Any:
    match exact:
        case "true" | "false":
            return exact == "true"
        case ["root-obj", polynomial, _] if (near := _rational(decimal)) is not None:
            return _radical(_coefficients(polynomial), near) or near
    return _rational(exact)


def _coefficients(polynomial: Any) -> dict[int, Fraction]:
    match polynomial:
        case ["+", *parts]:
            return {power: c for part in parts for power, c in _coefficients(part).items()}
        case ["*", factor, monomial]:
            return dict.fromkeys(_coefficients(monomial), _rational(factor) or Fraction(0))
        case ["^", _, power]:
            return {int(power): Fraction(1)}
        case "x":
            return {1: Fraction(1)}
    return {0: _rational(polynomial) or Fraction(0)}


def _radical(coefficients: dict[int, Fraction], near: Fraction) -> Term | None:
    """The root near a decimal, if the polynomial is a quadratic or has only two terms."""
    degree = max(coefficients)
    lead, constant = coefficients[degree], coefficients.get(0, Fraction(0))
    if degree == 2:
        centre = -coefficients.get(1, Fraction(0)) / (2 * lead)
        root = make("sqrt", number(centre**2 - constant / lead))
    elif coefficients.keys() == {0, degree}:
        centre = Fraction(0)
        root = make("pow", number(abs(constant / lead)), number(Fraction(1, degree)))
    else:
        return None
    if centre:
        return make("add" if near > centre else "sub", number(centre), root)
    return root if near > 0 else make("neg", root)


def _with_arguments(cells: Cells, grounding: Grounding) -> Cells | None:
    """Put each call's arguments in the paths of its results."""
    values = {
        v.name: scalar(cells.get(cell, 0 if v.sort in (INT, REAL) else False))
        for cell, v in grounding.unknowns.items()
    }
    try:
        keys = {
            path: tuple(_key(evaluate(argument, values)) for argument in arguments)
            for path, arguments in grounding.calls.items()
        }
    except (Undefined, Undecided, OverflowError):
        return None
    functions = {path[0] for path in keys}
    return {
        (cell[0], keys[cell[:2]], *cell[2:]) if cell[:2] in keys else cell: value
        for cell, value in cells.items()
        if cell[0] != WITNESS and (cell[:2] in keys or cell[0] not in functions)
    }


def _key(value: Any) -> Any:
    match value:
        case Table(shape, entries):
            return shape, tuple(map(_key, entries))
        case Record(_, fields):
            return tuple(map(_key, fields.values()))
        case int():
            return value
    if not math.isfinite(value):
        raise OverflowError
    return float(f"{float(value):.12g}")


def in_floats(cells: Cells) -> Cells:
    """A model's cells, rounded. Raises OverflowError if one is too large."""
    return {
        cell: x if isinstance(x, int) else float(evaluate(x) if isinstance(x, Term) else x)
        for cell, x in cells.items()
    }
