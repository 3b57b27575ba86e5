"""Names, types and prose in LaTeX."""

import re

from certificates.language.sorts import (
    INT,
    OUTCOME,
    REAL,
    FunctionSort,
    RecordSort,
    SequenceSort,
    Sort,
    Space,
    TableSort,
    is_random,
)

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
).split()
_GREEK = {name: f"\\{name}" for name in _GREEK_NAMES}
_GREEK |= dict(zip("αβγδϵζηθικλμνξρστυφχψωΓΔΘΛΞΠΣΦΨΩ", list(_GREEK.values()), strict=True))
_GREEK |= {"ε": r"\varepsilon", "eps": r"\varepsilon", "lam": r"\lambda"}
_ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}


def words(prose: str) -> str:
    """Prose in which nothing is a command."""
    return "".join(_ESCAPES.get(letter, letter) for letter in prose)


def spelt_name(name: str, font: str = "mathit") -> str:
    if name in _GREEK:
        return f"{{{_GREEK[name]}}}"
    if re.fullmatch("[A-Za-z]", name):
        return name
    if (found := re.fullmatch(r"([^\W\d_]+)(?:_([A-Za-z])|_?(0|[1-9][0-9]*))", name)) and (
        re.fullmatch("[A-Za-z]", found[1]) or found[1] in _GREEK
    ):
        return f"{{{spelt_name(found[1])}_{{{found[2] or found[3]}}}}}"
    return f"\\{font}{{{words(name)}}}"


def sort_name(sort: Sort) -> str:
    match sort:
        case TableSort(entry, rank):
            sizes = r" \times ".join([r"\bullet"] * rank)
            return f"{{{sort_name(entry)}}}^{{{sizes}}}"
        case SequenceSort():
            return r"\mathbb{R}^{\mathbb{N}}"
        case RecordSort(name):
            return spelt_name(name, "mathrm")
        case Space.OUTCOME:
            return r"\Omega"
        case Space() | FunctionSort((Space.OUTCOME,), _):
            return rf"\mathrm{{{sort}}}"
        case FunctionSort(parameters, result):
            if is_random(sort):
                parameters, result = parameters[:-1], FunctionSort((OUTCOME,), result)
            inputs = r" \times ".join(map(sort_name, parameters))
            return rf"\left({inputs} \to {sort_name(result)}\right)"
    if sort in (INT, REAL):
        return r"\mathbb{Z}" if sort is INT else r"\mathbb{R}"
    return r"\left\{\mathrm{true}, \mathrm{false}\right\}"
