"""A statement as a Python script that builds it in SymPy."""

import keyword
import re
import unicodedata
from contextlib import suppress
from typing import Any

import sympy
from sympy.printing.str import StrPrinter

from certificates.language.normal import normal
from certificates.language.sorts import BOOL, INT, REAL
from certificates.language.statements import Statement
from certificates.language.terms import Term
from solvers.backends.symbolic import Inexpressible, to_sympy

_OWN_NAMES = {"sympy", "hypotheses", "conclusions"}


class _Names(dict[str, str]):
    """A distinct ASCII identifier for each name, so that the script survives any encoding."""

    def __missing__(self, name: str) -> str:
        spelt = (c if c.isascii() else unicodedata.name(c, "x").split()[-1].lower() for c in name)
        chosen = re.sub(r"\W", "_", "".join(spelt))
        while chosen in (*_OWN_NAMES, *self.values()) or keyword.iskeyword(chosen):
            chosen += "_"
        return self.setdefault(name, chosen)


class _Printer(StrPrinter):  # type: ignore[misc]
    """SymPy's own names are qualified, since a variable may be called E, N or Sum."""

    def __init__(self, names: _Names) -> None:
        super().__init__()
        self.names = names

    def _print(self, e: Any, **options: Any) -> str:
        if isinstance(e, sympy.Symbol | sympy.IndexedBase):
            return self.names[e.name]
        if e is sympy.E or e is sympy.pi or e is sympy.true or e is sympy.false:
            return f"sympy.{str(e).lower() if e.is_Boolean else e}"
        if isinstance(e, sympy.Rational) and e.q != 1:
            return f"sympy.Rational({e.p}, {e.q})"
        if isinstance(e, sympy.Pow) and abs(e.exp) is sympy.S.Half:
            root = f"sympy.sqrt({self._print(e.base)})"
            return root if e.exp > 0 else f"(1/{root})"
        if isinstance(e, sympy.Tuple):
            return f"({self.stringify(e.args, ', ')})"
        if isinstance(e, sympy.Rel):
            kind = {"==": "Eq", "!=": "Ne", "<": "Lt", "<=": "Le", ">": "Gt", ">=": "Ge"}[e.rel_op]
            return f"sympy.{kind}({self.stringify(e.args, ', ')}, evaluate=False)"
        if isinstance(e, sympy.core.function.AppliedUndef):
            return f"{self.names[e.name]}({self.stringify(e.args, ', ')})"
        if isinstance(e, sympy.Add | sympy.Mul | sympy.Pow | sympy.Indexed) or not e.args:
            return str(super()._print(e, **options))
        return f"sympy.{type(e).__name__}({self.stringify(e.args, ', ')})"

    def stringify(self, args: Any, sep: str, level: int = 0) -> str:
        return sep.join(self._print(sympy.S(arg)) for arg in args)


def _declarations(expressions: list[Any], variables: tuple[Term, ...], names: _Names) -> list[str]:
    found = {v.name: to_sympy(v) for v in variables if v.sort in (BOOL, INT, REAL)}
    for e in expressions:
        found |= {symbol.name: symbol for symbol in sorted(e.atoms(sympy.Symbol), key=str)}
    made = {}
    for name, symbol in found.items():
        kind = ", integer=True" if symbol.is_integer else ", real=True" if symbol.is_real else ""
        made[name] = f"Symbol({name!a}{kind})"
    for e in expressions:
        made |= {t.name: f"IndexedBase({t.name!a}, real=True)" for t in e.atoms(sympy.IndexedBase)}
        functions = e.atoms(sympy.core.function.AppliedUndef)
        made |= {f.name: f"Function({f.name!a}, real=True)" for f in functions}
    return [f"{names[name]} = sympy.{maker}" for name, maker in made.items()]


def sympy_script(statement: Statement) -> str:
    """Defines `hypotheses` and `conclusions`. A part that SymPy cannot state is left as text."""
    expressions, names = [], _Names()

    def written(term: Term) -> str:
        for form in (term, normal(term)):  # the second compares tables entry by entry
            with suppress(Inexpressible, TypeError, ValueError):
                expressions.append(to_sympy(form))
                return f"{_Printer(names).doprint(expressions[-1])},"
        return f"{str(term)!a},  # SymPy has no form for this"

    lines = ["hypotheses = {"]
    lines += [f"    {h.name!a}: {written(h.term)}" for h in statement.hypotheses]
    lines.append("}")
    if statement.witnesses:
        lines.append(f"# These hold for some {', '.join(w.name for w in statement.witnesses)}.")
    lines += ["conclusions = [", *(f"    {written(c)}" for c in statement.conclusions), "]"]
    variables = (*statement.parameters, *statement.witnesses)
    return "\n".join(["import sympy", "", *_declarations(expressions, variables, names), *lines])
