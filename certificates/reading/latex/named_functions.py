"""The functions that have a name in LaTeX, each with its formula in the notation."""

import re

from certificates.language.operators import OPERATORS

FUNCTIONS = {
    name: f"{operator.spelling.words[0]}(a)"
    for operator in OPERATORS.values()
    if len(operator.operands) == 1 and operator.spelling.words
    for spelling in operator.spelling.latex
    for name in (operator.name, *re.findall(r"^\\(?:operatorname\{)?([A-Za-z]+)\}?$", spelling))
}
FUNCTIONS |= {
    "coth": "cosh(a)/sinh(a)",
    "sech": "1/cosh(a)",
    "cot": "cos(a)/sin(a)",
    "sec": "1/cos(a)",
    "csc": "1/sin(a)",
    **{f"a{name}": f"arc{name}(a)" for name in ("sin", "cos", "tan")},
    **dict.fromkeys(("artanh", "arctanh", "atanh"), "log((1 + a)/(1 - a))/2"),
    **dict.fromkeys(("arsinh", "arcsinh", "asinh"), "log(a + sqrt(a**2 + 1))"),
    **dict.fromkeys(("arcosh", "arccosh", "acosh"), "log(a + sqrt(a**2 - 1))"),
    "csch": "1/sinh(a)",
    **dict.fromkeys(("sgn", "sign"), "1 if a > 0 else -1 if a < 0 else 0"),
}
MOMENTS = {"Pr": "Pr", "Prob": "Pr", "Var": "Var", "var": "Var", "Cov": "Cov", "cov": "Cov"}
WORDS = {*FUNCTIONS, *MOMENTS, "len", "shape", "maps"}
