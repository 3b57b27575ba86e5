"""Write SymPy expressions in the notation, keeping their meaning or refusing them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from certificates.errors import InputError
from certificates.language.operators import OPERATORS

_FUNCTIONS = {
    getattr(sympy, name): operator.spelling.words[0]
    for operator in OPERATORS.values()
    for name in operator.spelling.sympy
}
_JOINS = {sympy.Add: " + ", sympy.Mul: "*", sympy.Mod: " % ", sympy.And: " and ", sympy.Or: " or "}
_JOINS[sympy.Equivalent] = " == "
_SIGNS = {
    "zero": "== 0",
    "positive": "> 0",
    "negative": "< 0",
    "nonnegative": ">= 0",
    "nonpositive": "<= 0",
    "nonzero": "!= 0",
}
_PARITIES = {"even": "% 2 == 0", "odd": "% 2 == 1"}
_RESERVED = {"and", "or", "not", "if", "else", "for", "in", "True", "False", "pi"}


@dataclass(frozen=True)
class Typed:
    goal: str
    given: tuple[str, ...]
    ints: tuple[str, ...]
    notes: tuple[str, ...]


def as_typed(goal: Any, given: Sequence[Any]) -> Typed:
    """Text passes through. What the symbols assume becomes hypotheses and declarations."""
    trees = [formula for formula in (goal, *given) if not isinstance(formula, str)]
    for tree in (tree for tree in trees if not isinstance(tree, sympy.Basic)):
        raise InputError(f"expected text or a SymPy condition, not a {type(tree).__name__}")
    writer = _Writer([formula for formula in given if isinstance(formula, sympy.Rel)])
    written, *premises = [f if isinstance(f, str) else writer.write(f) for f in (goal, *given)]
    for name in writer.named.keys() & set("π𝜋"):
        if any(name in formula for formula in (goal, *given) if isinstance(formula, str)):
            raise InputError(f"{name} is a symbol here, and the constant in text; rename one")
    for symbol in writer.free:
        premises += _assumed(symbol)
    ints = tuple(symbol.name for symbol in writer.free if symbol.is_integer)
    return Typed(written, tuple(premises), ints, tuple(writer.notes))


def _quoted(name: str) -> str:
    """Between backticks, a name is a variable even if the notation has a sign of that shape."""
    return name if name.isascii() else f"`{name}`"


def _assumed(symbol: Any) -> Iterator[str]:
    signs = [sign for sign in _SIGNS if getattr(symbol, f"is_{sign}")][:1]
    parities = [parity for parity in _PARITIES if getattr(symbol, f"is_{parity}")]
    kept = ["integer" if symbol.is_integer else "real", *signs, *parities]
    _refuse_others(symbol, sympy.Symbol("kept", **dict.fromkeys(kept, True)))
    yield from (
        f"{_quoted(symbol.name)} {(_SIGNS | _PARITIES)[fact]}" for fact in (*signs, *parities)
    )


def _refuse_others(symbol: Any, kept: Any) -> None:
    """To ignore an assumption would be to refute a statement that nobody made."""
    lost = {f: v for f, v in symbol.assumptions0.items() if kept.assumptions0.get(f) != v}
    if lost:
        facts = ", ".join(f"{fact}={value}" for fact, value in sorted(lost.items())[:3])
        raise InputError(
            f"{symbol} assumes {facts}, which cannot be carried over; "
            "use a real or integer symbol, and state the rest as hypotheses"
        )


class _Writer:
    def __init__(self, relations: Sequence[Any]) -> None:
        self.slacks = [r.gts - r.lts for r in relations if r.rel_op not in ("==", "!=")]
        self.named: dict[str, Any] = {}
        self.bound: list[Any] = []
        self.free: dict[Any, None] = {}
        self.notes: dict[str, None] = {}

    def name(self, symbol: Any) -> str:
        name = str(symbol.name)
        if not re.fullmatch(r"[^\W\d]\w*", name) or not name.isidentifier() or name in _RESERVED:
            raise InputError(f"a variable cannot be called `{name}`; use a plain name, such as x_1")
        if self.named.setdefault(name, symbol) != symbol:
            raise InputError(f"two different symbols are called {name}; rename one")
        return _quoted(name)

    def write(self, e: Any) -> str:
        """Every operation gets brackets, so no precedence can be misread."""
        kind = type(e)
        if kind in _JOINS:
            return f"({_JOINS[kind].join(map(self.write, e.args))})"
        if kind in _FUNCTIONS:
            return f"{_FUNCTIONS[kind]}({', '.join(map(self.write, e.args))})"
        if e.is_Atom and not isinstance(e, sympy.Idx | sympy.Indexed):
            return self.atom(e)
        match e:
            case sympy.Rel():
                return f"({self.write(e.lhs)} {e.rel_op} {self.write(e.rhs)})"
            case sympy.Not():
                return f"(not {self.write(e.args[0])})"
            case sympy.Pow():
                return self.power(*e.args)
            case sympy.Piecewise() if e.args[-1].cond is sympy.true:
                cases = [f"{self.write(v)} if {self.write(c)} else " for v, c in e.args[:-1]]
                return f"({''.join(cases)}{self.write(e.args[-1].expr)})"
            case sympy.Indexed() if len(e.indices) == 1:
                _refuse_others(e.base, sympy.Symbol("kept", real=True))
                return f"{self.name(e.base)}[{self.write(e.indices[0])}]"
            case sympy.Idx() if e in self.bound:
                return self.name(e)
            case sympy.Sum() | sympy.Product():
                return self.fold(isinstance(e, sympy.Sum), e.function, e.limits)
            case sympy.Derivative() if all(count.is_Integer for _, count in e.variable_count):
                written = self.write(e.expr)
                for variable in e.variables:
                    written = f"derivative({written}, {self.write(variable)})"
                return written
        raise InputError(f"the notation has no form for SymPy's {kind.__name__}, in {e}")

    def atom(self, e: Any) -> str:
        match e:
            case sympy.Symbol():
                if e not in self.bound:
                    self.free[e] = None
                return self.name(e)
            case sympy.Rational():
                return f"({e.p})" if e.q == 1 else f"({e.p}/{e.q})"
            case sympy.Float():
                # The shortest decimal that gives this double is the one that was typed.
                decimal = repr(float(e)) if sympy.Float(float(e)) == e else str(e)
                self.notes[f"the Float {decimal} was read as exactly that decimal"] = None
                return f"({decimal})"
        constants = {sympy.E: "exp(1)", sympy.pi: "pi", sympy.true: "True", sympy.false: "False"}
        if e not in constants:
            raise InputError(f"{e} is not a real number that the notation can write")
        if e in (sympy.true, sympy.false) and not self.named:
            self.notes[f"SymPy had already made a formula {e}; pass text to check that too"] = None
        return constants[e]

    def power(self, base: Any, exponent: Any) -> str:
        if exponent is sympy.S.Half:
            return f"sqrt({self.write(base)})"
        if exponent.is_Rational and exponent < 0:
            return f"(1/{self.write(base) if exponent == -1 else self.power(base, -exponent)})"
        return f"({self.write(base)}**{self.write(exponent)})"

    def fold(self, is_sum: bool, body: Any, limits: Sequence[Any]) -> str:
        """SymPy's limits are inclusive, and a range that runs backwards is subtracted."""
        if not limits:
            return self.write(body)
        index, low, high = limits[-1]
        start, stop = self.write(low), self.write(high + 1)
        self.bound.append(index)
        inner = self.fold(is_sum, body, limits[:-1])
        head = f"{'sum' if is_sum else 'prod'}({inner} for {self.name(index)} in range"
        self.bound.pop()
        count = high + 1 - low
        if any((count - slack).is_nonnegative for slack in (0, *self.slacks)):
            return f"{head}({start}, {stop}))"
        self.notes[f"where {count} < 0, a range was read in SymPy's way, as running backwards"] = (
            None
        )
        return f"({head}({start}, {stop})) {'-' if is_sum else '/'} {head}({stop}, {start})))"
