"""Guess a function whose differences are close to a summand. A guess proves nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.shapes import onward, replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt

_HALF = number(Fraction(1, 2))


@dataclass(frozen=True)
class _Growth:
    """That of a constant times base**power * log**logs, where the base is linear in the index."""

    base: Term | None = None
    power: Term = ZERO
    log: Term | None = None
    logs: Term = ZERO

    def raised(self, exponent: Term) -> "_Growth":
        power, logs = (poly.tidy(build("mul", n, exponent)) for n in (self.power, self.logs))
        return _Growth(self.base, power, self.log, logs)

    def times(self, other: "_Growth") -> "_Growth":
        if len({self.base, other.base} - {None}) > 1 or len({self.log, other.log} - {None}) > 1:
            raise Stuck
        power = poly.tidy(build("add", self.power, other.power))
        logs = poly.tidy(build("add", self.logs, other.logs))
        return _Growth(self.base or other.base, power, self.log or other.log, logs)


def _growth(term: Term, k: Term) -> _Growth:
    match term.op, term.args:
        case _ if k not in term.free:
            return _Growth()
        case "mul", (a, b):
            return _growth(a, k).times(_growth(b, k))
        case "inv", (a,):
            return _growth(a, k).raised(number(-1))
        case "sqrt", (a,):
            return _growth(a, k).raised(_HALF)
        case "pow", (a, b) if k not in b.free:
            return _growth(a, k).raised(b)
        case "log", (a,):
            return _Growth(_growth(a, k).base, ZERO, term, ONE)
        case _ if root := poly.root(term, k):
            return _Growth(poly.tidy(build("sub", k, root)), ONE)
    raise Stuck


def _counts_down(term: Term, base: Term) -> bool:
    return any(poly.tidy(build("add", d.args[0], base)) is ZERO for d in visible([term], "inv"))


def _integral(term: Term, k: Term) -> Term:
    """Exact for a power times at most one log, or for a power of a log over its argument."""
    if term.op == "add" and k in term.free:
        return poly.total(_integral(part, k) for part in term.args)
    growth = _growth(term, k)
    base, rise = growth.base or k, poly.tidy(build("add", growth.power, ONE))
    area = build("mul", base, term)
    if growth.log is None:
        size = poly.tidy(build("neg", base)) if _counts_down(term, base) else base
        return build("mul", area, build("log", size) if rise is ZERO else build("inv", rise))
    inner = _growth(growth.log.args[0], k).power
    if rise is ZERO:
        more = build("add", growth.logs, ONE)
        last = build("log", growth.log) if more is ZERO else build("inv", more)
        return poly.product([area, growth.log, last, build("inv", inner)])
    area = build("div", area, rise)
    if growth.logs is not ONE:
        return area
    return build(
        "sub", area, build("div", build("mul", inner, replaced(area, growth.log, ONE)), rise)
    )


def by_integrals(summand: Term, k: Term, first: Term, last: Term) -> Iterator[Term]:
    """An antiderivative, for each way to lay the terms under the curve. Then the same with the
    logs, which vary slowly, held at an end."""
    logs = [log for log in visible([summand], "log") if k in log.free]
    shapes = [summand]
    for end in (last, first) if logs else ():
        shapes.append(summand)
        for log in logs:
            shapes[-1] = replaced(shapes[-1], log, replaced(log, k, end))
    for shape in shapes:
        if area := attempt(lambda: _integral(shape, k)):  # noqa: B023
            yield from (replaced(area, k, build("sub", k, back)) for back in (ZERO, ONE))
            yield from _sharper(area, shape, k)


def _sharper(area: Term, shape: Term, k: Term) -> Iterator[Term]:
    """The rules of the trapezoid and of the midpoint."""
    yield build("sub", area, build("mul", _HALF, shape))
    yield replaced(area, k, build("sub", k, _HALF))


def by_extremes(summand: Term, k: Term, first: Term, last: Term) -> Iterator[Term]:
    """As if every term, or every ratio of neighbours, were that at one end."""
    ratio = build("div", onward(summand, k), summand)
    for end in first, last:
        yield build("mul", k, replaced(summand, k, end))
    for end in first, build("sub", last, ONE):
        yield build("div", summand, build("sub", replaced(ratio, k, end), ONE))
