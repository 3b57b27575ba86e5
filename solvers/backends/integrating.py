"""SymPy's suggestions for an antiderivative and for a function's zeros. The kernel checks each."""

import itertools
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import lru_cache, partial, reduce
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any

import sympy
from sympy.integrals.manualintegrate import manualintegrate

from certificates.language.normal import build, normal
from certificates.language.schemas import fill
from certificates.language.sorts import INT
from certificates.language.terms import Term, number
from solvers.backends.counterparts import COUNTERPARTS
from solvers.backends.symbolic import Inexpressible

_SCHEMAS = {
    **{name: f"{name}(a)" for name in "exp log sin cos tan sinh cosh tanh".split()},
    **{f"a{name}": f"arc{name}(a)" for name in ("sin", "cos", "tan")},
    "Abs": "abs(a)",
    "erf": "2*normal_cdf(sqrt(2)*a) - 1",
    "erfc": "2 - 2*normal_cdf(sqrt(2)*a)",
    "asinh": "log(a + sqrt(a**2 + 1))",
    "acosh": "log(a + sqrt(a**2 - 1))",
    "atanh": "log((1 + a)/(1 - a))/2",
    "cot": "cos(a)/sin(a)",
    "sec": "1/cos(a)",
    "csc": "1/sin(a)",
}
_FAILURES = Inexpressible, NotImplementedError, sympy.PolynomialError, TypeError, RecursionError


def _by_powers(integrand: Any, letter: Any) -> Any:
    """A polynomial times a power of a linear function, for which SymPy takes partial fractions."""
    bases = {
        p.base for p in integrand.atoms(sympy.Pow) if p.has(letter) and not p.is_polynomial(letter)
    }
    base, u = bases.pop() if len(bases) == 1 else letter**2, sympy.Dummy()
    if (slope := base.diff(letter)).has(letter):
        raise Inexpressible("no one linear base")
    moved = integrand.subs(base, u).subs(letter, (u - base.subs(letter, 0)) / slope)
    terms = [
        term.as_coeff_exponent(u)
        for term in sympy.Add.make_args(sympy.powsimp(sympy.expand_mul(moved)))
    ]
    if any(c.has(u) or n.has(u) for c, n in terms):
        raise Inexpressible("not a sum of powers")
    parts = (c * (sympy.log(base) if n == -1 else base ** (n + 1) / (n + 1)) for c, n in terms)
    return sympy.Add(*parts) / slope


_METHODS = manualintegrate, partial(sympy.integrate, meijerg=False)
_MOST_CALLS = 1_000_000


class _TooLong(BaseException):
    """Not an Exception, as SymPy catches those."""


@contextmanager
def _briefly() -> Iterator[None]:
    """Give up quietly where SymPy fails or is slow. It has no time limit, so calls are counted."""
    calls, outer = itertools.count(), sys.getprofile()

    def count(frame: FrameType, *_: object) -> None:
        # Python would print and ignore an exception in a generator that is being closed.
        if next(calls) > _MOST_CALLS and not frame.f_code.co_flags & CO_GENERATOR:
            raise _TooLong

    sys.setprofile(count)
    try:
        with suppress(_TooLong, *_FAILURES):
            yield
    finally:
        sys.setprofile(outer)


class Dictionary:
    """Between normal terms and SymPy. `signs` gives 1 or -1 for the unknowns that have one."""

    def __init__(self, signs: Mapping[Term, int]) -> None:
        self.signs = signs
        self.symbols: dict[Term, Any] = {}

    def expression(self, term: Term) -> Any:
        if term.op == "number":
            return sympy.Rational(*term.data.as_integer_ratio())
        if term.op in COUNTERPARTS:
            return COUNTERPARTS[term.op].in_sympy(sympy, *map(self.expression, term.args))
        facts = {"integer" if term.sort is INT else "real": True}
        facts |= (
            {"positive" if self.signs[term] > 0 else "negative": True} if term in self.signs else {}
        )
        return self.symbols.setdefault(term, sympy.Symbol(f"a{len(self.symbols)}", **facts))

    def term(self, expression: Any) -> Term:
        if expression.is_Rational:
            return number(Fraction(expression.p, expression.q))
        if expression.is_Symbol:
            return next(term for term, symbol in self.symbols.items() if symbol == expression)
        if expression in (sympy.pi, sympy.E):
            return build("pi") if expression is sympy.pi else build("exp", number(1))
        parts, name = [self.term(part) for part in expression.args], expression.func.__name__
        if name == "Pow" and parts[1].op == "number" and parts[1].data.denominator == 2:
            return build("pow", build("sqrt", parts[0]), number(2 * parts[1].data))
        if name in ("Add", "Mul", "Pow"):
            return reduce(lambda a, b: build(name.lower(), a, b), parts)
        if name not in _SCHEMAS:
            raise Inexpressible(name)
        return normal(fill(_SCHEMAS[name], {"a": parts[0]}))


@lru_cache(maxsize=200)
def _suggested(method: Any, integrand: Any, letter: Any) -> tuple[Any, ...]:
    """SymPy answers by cases on the parameters. Any one of them may be the case at hand."""
    with _briefly():
        whole = sympy.piecewise_fold(method(integrand, letter))
        return tuple(branch.expr for branch in whole.args) if whole.is_Piecewise else (whole,)
    return ()


def _factored(expression: Any) -> Any:
    """With each denominator factored, so that it is plain where one is 0."""
    return expression.replace(
        lambda part: part.is_Pow and part.exp.is_negative and part.base.is_polynomial(),
        lambda part: sympy.factor(part.base) ** part.exp,
    )


def antiderivatives(body: Term, x: Term, signs: Mapping[Term, int]) -> Iterator[Term]:
    words = Dictionary(signs)
    integrand, letter = words.expression(body), words.expression(x)
    if any(x in term.free for term in words.symbols if term is not x):
        return
    weight, rest = integrand.as_independent(letter, as_Add=False)
    for method in _by_powers, *_METHODS[:: -1 if integrand.is_rational_function(letter) else 1]:
        for branch in (weight * each for each in _suggested(method, rest, letter)):
            with suppress(Inexpressible):
                yield words.term(_factored(branch.as_independent(letter, as_Add=True)[1]))


def rise(F: Term, x: Term, start: Term, stop: Term, signs: Mapping[Term, int]) -> Term | None:
    """How much a function seems to rise between its limits at the two ends."""
    words = Dictionary(signs)
    with _briefly():
        curve, letter, a, b = map(words.expression, (F, x, start, stop))
        return words.term(sympy.limit(curve, letter, b, "-") - sympy.limit(curve, letter, a, "+"))
    return None


def zeros(body: Term, x: Term, start: Term, stop: Term) -> list[Term]:
    """Points at which the term may be 0. Between ends that are not numbers, some lie outside."""
    words = Dictionary({})
    expression, letter, ends = words.expression(body), words.expression(x), (start, stop)
    with _briefly():
        if any(end.free for end in ends) or body.free != {x}:
            return [words.term(root) for root in sympy.solve(expression, letter)]
        found = sympy.solveset(
            expression, letter, sympy.Interval(*sorted(map(words.expression, ends)))
        )
        return [words.term(root) for root in found] if found.is_FiniteSet else []
    return []
