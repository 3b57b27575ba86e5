"""The monomials in which expansions are written: positive terms with a known logarithm.

A logarithm is a linear combination of keys. The levels x, log x, log log x, … are monomials and
keys at once. Any other key is a large monomial, or a term that could not be expanded far enough.
"""

from collections.abc import Callable, Mapping
from functools import cache

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.monomials import Polynomial
from solvers.prover.tactics.algebra.inference import Stuck
from solvers.prover.tactics.limits.derivations import Later, equal, term
from solvers.prover.tactics.limits.frame import Frame

Parts = Mapping[Term, Polynomial]
"""A linear combination: for each term, its constant coefficient."""
Large = Callable[[Term], Theorem]
"""For any constant, the theorem that a certain term exceeds it."""
_DEPTH = 5


def combined(*summands: Parts) -> Parts:
    total: dict[Term, Polynomial] = {}
    for parts in summands:
        for key, coefficient in parts.items():
            total[key] = poly.plus(total.get(key, {}), coefficient)
    return {key: coefficient for key, coefficient in total.items() if coefficient}


def scaled(parts: Parts, factor: Polynomial) -> Parts:
    return combined({key: poly.times(c, factor) for key, c in parts.items()})


def written(parts: Parts) -> Term:
    keys = sorted(parts, key=poly.digest)
    return poly.total(build("mul", poly.as_term(parts[key]), key) for key in keys)


class Scale:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.use = frame, frame.use
        self.levels: list[Term] = []
        """Each is at most the logarithm of the one before."""
        self.roots: dict[Term, Large] = {}
        """The levels that are not the logarithm of another."""
        self.steps: dict[Term, Later] = {}
        """For such a level, that it is at most the logarithm of the level before."""
        self.logs: dict[Term, Parts] = {ONE: {}}
        self._exponentials: dict[Term, Later] = {ONE: rules.join}
        self.large_level = cache(self._large_level)
        self.positive = cache(self._positive)
        self.times = cache(self._times)
        self.levels_apart = cache(self._levels_apart)

    def grow_from(self, root: Term, large: Large) -> None:
        self.roots[root] = large
        for _ in range(_DEPTH):
            self.levels.append(root)
            self.adopt(root, lambda level=root: self.large_level(level, ZERO))  # type: ignore[misc]
            root = build("log", root)

    def adopt(self, m: Term, is_positive: Later) -> None:
        """Make a monomial of any positive term."""
        log = build("log", m)

        def exponential() -> Theorem:
            found = self.use("exp_of_log", [m], is_positive())
            return equal(m, build("exp", log), [(found, number(-1))])

        self.logs[m], self._exponentials[m] = {log: poly.constant(1)}, cache(exponential)

    def log(self, m: Term) -> Term:
        return written(self.logs[m])

    def exponential(self, m: Term) -> Theorem:
        """m == exp(its logarithm)."""
        return self._exponentials[m]()

    def _positive(self, m: Term) -> Theorem:
        return self.use("positive_by_log", [m, self.log(m)], self.exponential(m))

    def _large_level(self, level: Term, bound: Term) -> Theorem:
        if level in self.roots:
            return self.roots[level](bound)
        inner = level.args[0]
        return self.use(
            "log_is_large", [inner, bound], self.large_level(inner, build("exp", bound))
        )

    def _levels_apart(self, high: Term, low: Term, bound: Term) -> Theorem:
        """high - low > bound, for two levels."""
        if high not in self.levels or low not in self.levels:
            raise Stuck
        following = self.levels[self.levels.index(high) + 1]
        links = [self.steps[following]()] if following in self.steps else []
        links += [] if following is low else [self.levels_apart(following, low, ZERO)]
        sizes = (self.large_level(high, each) for each in (ZERO, term("2*M", M=bound)))
        below = self.frame.plainly(term("v <= log(y)", v=low, y=high), *links)
        return self.use("far_above_log", [high, low, bound], below, *sizes)

    def monomial(self, log: Parts) -> tuple[Term, Callable[[Term], Theorem]]:
        """The monomial with this logarithm; and, for any spelling of that, the equation of the
        monomial's own logarithm with it."""
        simplest = {k: self.frame.constants.simplest(poly.as_term(c)) for k, c in log.items()}
        plain = combined({key: poly.expand(c) for key, (c, _) in simplest.items()})
        m = next((known for known, own in self.logs.items() if own == plain), None)
        found = m or self._new(plain)

        def same(spelling: Term) -> Theorem:
            uses = [(proof(), build("neg", key)) for key, (_, proof) in simplest.items()]
            return equal(self.log(found), spelling, uses)

        return found, same

    def _new(self, log: Parts) -> Term:
        (key, coefficient), *others = log.items()
        power, base = poly.as_term(coefficient), key.args[0] if key.op == "log" else None
        if base in self.levels and not others and power.op == "number":
            m = build("pow", base, power)
            proof: Later = cache(
                lambda: self.use("power_as_exp", [base, power], self.positive(base))
            )
        else:
            m, proof = build("exp", written(log)), rules.join
        if m not in self.logs:
            self.logs[m], self._exponentials[m] = log, proof
        return m

    def _times(self, m: Term, n: Term) -> tuple[Term, Later]:
        """The monomial w, and w == m*n. An exact estimate has the order 0."""
        if {m, n} & {ZERO, ONE}:
            return build("mul", m, n), rules.join
        w, same = self.monomial(combined(self.logs[m], self.logs[n]))

        def proof() -> Theorem:
            if poly.expand(w) == poly.expand(build("mul", m, n)):
                return equal(w, build("mul", m, n))
            a, b, c = map(self.log, (m, n, w))
            known = map(self.exponential, (m, n, w))
            return self.use("product_by_logs", [m, a, n, b, w, c], *known, same(build("add", a, b)))

        return w, cache(proof)

    def power(self, m: Term, p: Term) -> tuple[Term, Later]:
        """The monomial w, and w == m**p."""
        w, same = self.monomial(scaled(self.logs[m], poly.expand(p)))

        def proof() -> Theorem:
            a, c, known = self.log(m), self.log(w), map(self.exponential, (m, w))
            return self.use("power_by_logs", [m, a, p, w, c], *known, same(build("mul", p, a)))

        return w, cache(proof)
