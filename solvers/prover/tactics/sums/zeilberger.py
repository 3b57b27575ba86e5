"""Ask SymPy for Gosper's and Zeilberger's certificates. They are suggestions, and prove nothing."""

from fractions import Fraction
from typing import Any

import sympy
from sympy.concrete.gosper import gosper_normal

from certificates.language.normal import build
from certificates.language.terms import Term, is_natural, number
from solvers.prover import monomials as poly
from solvers.prover.shapes import onward
from solvers.prover.tactics.algebra.inference import Stuck
from solvers.prover.tactics.analysis.factorials import is_stepped

_HIGHEST_DEGREE = 8


class Summand:
    """A term as a rational function, with a symbol for each atom."""

    def __init__(self, term: Term) -> None:
        self.symbols: dict[Term, Any] = {}
        self.expression = self._written(term)

    def _written(self, term: Term) -> Any:
        match term.op, term.args:
            case "number", _:
                return sympy.Rational(*term.data.as_integer_ratio())
            case "add", (a, b):
                return self._written(a) + self._written(b)
            case "mul", (a, b):
                return self._written(a) * self._written(b)
            case "inv", (a,):
                return 1 / self._written(a)
            case "pow", (a, b) if is_natural(b):
                return self._written(a) ** int(b.data)
        return self.symbols.setdefault(term, sympy.Symbol(f"a{len(self.symbols)}"))

    def term(self, expression: Any) -> Term:
        if expression.is_Rational:
            return number(Fraction(expression.p, expression.q))
        if expression.is_Symbol:
            return next(term for term, symbol in self.symbols.items() if symbol == expression)
        parts = [self.term(part) for part in expression.args]
        if expression.is_Pow:
            return build("pow", *parts)
        return poly.total(parts) if expression.is_Add else poly.product(parts)

    def _growth(self, atom: Term, index: Term) -> Any:
        """The atom at the next index, over the atom."""
        if atom.op == "comb":
            n, k = atom.args
            parts = (build("factorial", x) for x in (n, k, build("sub", n, k)))
            top, left, right = (self._growth(part, index) for part in parts)
            return top / left / right
        last = atom.args[-1] if is_stepped(atom) else index
        step = poly.tidy(build("sub", onward(last, index), last))
        if not is_stepped(atom) or step.free or any(index in b.free for b in atom.args[:-1]):
            raise Stuck
        if atom.op == "pow":
            return self._written(atom.args[0]) ** int(step.data)
        return sympy.rf(self._written(last) + 1, int(step.data))

    def ratio(self, index: Term) -> Any:
        """The term at the next index over the term, which must be rational."""
        k = self._written(index)
        moving = {a: s for a, s in self.symbols.items() if a is not index and index in a.free}
        ahead = {symbol: symbol * self._growth(atom, index) for atom, symbol in moving.items()}
        found = sympy.cancel(self.expression.xreplace({k: k + 1, **ahead}) / self.expression)
        if found.has(*moving.values()) or not found.is_rational_function():
            raise Stuck
        return found

    def certificate(self, index: Term, n: Term | None = None) -> tuple[Term, Term]:
        """ρ and G with F(n + 1, k) - ρ·F(n, k) = G(k + 1) - G(k); with no n, F(k) is the left."""
        k, rho = self._written(index), sympy.Symbol("rho")
        top, bottom = sympy.fraction(self.ratio(n) if n else sympy.S.One)
        ratio = sympy.cancel(self.ratio(index) * bottom / bottom.subs(k, k + 1))
        a, b, c = (p.as_expr() for p in gosper_normal(*sympy.fraction(ratio), k))
        b, right = b.subs(k, k - 1), c * (top - rho * bottom if n else 1)
        for degree in range(min(sympy.degree(right, k) + 2, _HIGHEST_DEGREE) + 1):
            weights = sympy.symbols(f"x:{degree + 1}")
            x = sympy.Add(*(weight * k**power for power, weight in enumerate(weights)))
            equations = sympy.Poly(a * x.subs(k, k + 1) - b * x - right, k).coeffs()
            for solution in sympy.linsolve(equations, [rho, *weights]):
                free = dict.fromkeys([rho, *weights], 0)
                values = dict(zip(free, (s.subs(free) for s in solution), strict=True))
                primitive = sympy.factor(b * x.subs(values) / c / bottom * self.expression)
                return self.term(sympy.factor(values[rho])), self.term(primitive)
        raise Stuck
