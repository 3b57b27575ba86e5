"""The estimate of any term, by its outermost operator."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language import arithmetic
from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Undefined, evaluate
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, is_natural, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort
from solvers.prover.shapes import visible
from solvers.prover.tactics.algebra.inference import Stuck, need
from solvers.prover.tactics.limits import elementary
from solvers.prover.tactics.limits.comparisons import settled
from solvers.prover.tactics.limits.derivations import Later, term
from solvers.prover.tactics.limits.estimates import Bound, Estimate, Estimator, Imprecise
from solvers.prover.tactics.limits.scale import Scale, combined

Rule = Callable[["Expander", Term], Estimate | None]
_FEW_TERMS = 12
_FEW_STEPS = 8
_MARGIN = number(Fraction(1, 1000))


class Expander(Estimator):
    """`others` estimate what the operators alone do not tell: sums, and unknown functions."""

    def __init__(self, scale: Scale, length: int, others: Sequence[Rule]) -> None:
        super().__init__(scale, length)
        self.others = others
        self.known: dict[Term, Estimate | Stuck] = {}

    def expand(self, value: Term) -> Estimate:
        if value not in self.known:
            self.frame.prover.seconds_left()
            self.known[value] = Stuck()  # what a circle finds
            try:
                self.known[value] = self._expanded(value)
            except Stuck as stuck:
                self.known[value] = stuck
            except BaseException:
                del self.known[value]
                raise
        if isinstance(found := self.known[value], Stuck):
            raise found
        return found

    def _expanded(self, value: Term) -> Estimate:
        if not self.frame.moves(value):
            return self._constant(value)
        if value in self.scale.levels:
            return self.constant(ONE, value)
        if found := next(filter(None, (rule(self, value) for rule in self.others)), None):
            return found
        match value.op, value.args:
            case (("add" | "mul"), _):
                return self._polynomial(value)
            case "pow", (a, b):
                return self._power_of_level(value) or elementary.power(self, a, b)
            case "sqrt", (a,):
                return elementary.power(self, a, number(Fraction(1, 2)))
            case "inv", (a,):
                return elementary.reciprocal(self, a)
            case "exp", (a,):
                return elementary.exponential(self, a)
            case "log", (Term("factorial", (n,)),):
                return self._stirling(value, n)
            case "log", (a,):
                return elementary.logarithm(self, a)
            case (("sin" | "cos") as op, (a,)):
                return elementary.wave(self, op, a)
            case "arctan", (a,):
                return elementary.arctan(self, a)
            case "arcsin", (a,):
                inside = self._at_least(term("abs(a) + 1/1000", a=a), ONE)
                spelt = term("arctan(a/sqrt(1 - a**2))", a=a)
                return self.rewritten(
                    value, spelt, lambda: self.use("arcsin_by_arctan", [a], inside())
                )
            case "normal_cdf", (a,):
                return elementary.normal_cdf(self, a)
            case "if", (condition, a, b):
                return self._either(value, condition, a, b)
            case "floor", (a,):
                return self._floor(value, a)
            case "factorial", (n,):
                return self._factorial(value, n)
            case "comb", (n, k):
                return self._comb(value, n, k)
        raise Stuck

    def _constant(self, c: Term) -> Estimate:
        if c.op == "pow" and c.args[0] is ONE:
            return self.rewritten(c, ONE, lambda: self.use("power_of_one", c.args[1:]))
        if not c.free and c.op != "number":
            with suppress(Undefined, Undecided):
                if arithmetic.is_exact(exact := evaluate(c, fuel=50_000)):
                    same = build("eq", c, number(exact))
                    return self.rewritten(c, number(exact), lambda: need(rules.compute(same)))
        return self.constant(c)

    def _power_of_level(self, value: Term) -> Estimate | None:
        base, p = value.args
        if base not in self.scale.levels or not is_natural(p):
            return None
        return self.constant(ONE, self.scale.power(base, p)[0])

    def _polynomial(self, value: Term) -> Estimate:
        """A sum is multiplied out if it stays short, so that like terms cancel unexpanded."""
        with suppress(poly.TooLarge):
            parts = self.linear(value)
            if (
                value.op == "add"
                and len(parts) <= _FEW_TERMS
                or (len(parts) == 1 and value not in parts)
            ):
                summands = [self._term(poly.as_term(c), key) for key, c in parts.items()]
                return self.restated(self._total(summands), value)
        a, b = map(self.expand, value.args)
        return self.plus(a, b) if value.op == "add" else self.times(a, b)

    def _term(self, c: Term, key: Term) -> Estimate:
        e = self.expand(key)
        if e.value is e.main and list(e.parts) == [key]:
            return self.constant(c, key)
        return self.times(self.expand(c), e)

    def _total(self, summands: Sequence[Estimate]) -> Estimate:
        """Those that are their own expansion are added in one step."""
        plain = [e for e in summands if e.order is ZERO and e.value is e.main]
        value = poly.total(e.value for e in plain)
        first = self.exact(value, combined(*(e.parts for e in plain)))
        return self.plus(first, *(e for e in summands if not any(e is p for p in plain)))

    def telling(self, value: Term) -> Estimate:
        """A term that oscillates, or is unknown, becomes a monomial if it is plainly positive."""
        try:
            e = self.expand(value)
        except Imprecise:
            raise
        except Stuck:
            return self.adopted(value, None)
        if (
            e.parts
            or e.order is ZERO
            or not visible([value], "sin", "cos", "pow", "floor", "apply", "read")
        ):
            return e
        try:
            return self.adopted(value, e)
        except Stuck:
            return e

    def adopted(self, value: Term, size: Estimate | None) -> Estimate:
        least = build("mul", _MARGIN, size.order) if size else ZERO
        facts = [self.scale.positive(size.order)] if size else []
        for sign in (ONE, number(-1)):
            m = build("mul", sign, value)
            if found := self.frame.shown(build("lt", least, m), Effort.GLANCE, *facts):
                positive = self.frame.plainly(build("lt", ZERO, m), found, *facts)
                self.scale.adopt(m, lambda: positive)  # noqa: B023
                if size:
                    self.known[build("log", m)] = self._log_between(m, size, found)
                return self.exact(value, {m: poly.expand(sign)})
        raise Stuck

    def _log_between(self, m: Term, size: Estimate, above: Theorem) -> Estimate:
        """The logarithm of what lies between two multiples of a monomial."""
        w, log = size.order, self.scale.log(size.order)

        def prove() -> Bound:
            C, bound = size.bound
            arguments = [m, size.value, _MARGIN, C, w, log]
            found = self.use("log_between", arguments, above, bound, self.scale.exponential(w))
            return term("abs(log(a)) + abs(log(C))", a=_MARGIN, C=C), found

        rest = Estimate(build("sub", build("log", m), log), {}, ONE, prove)
        return self.restated(
            self.plus(rest, self.combination(log, self.scale.logs[w])), build("log", m)
        )

    def _either(self, value: Term, condition: Term, a: Term, b: Term) -> Estimate:
        try:
            holds, proof = settled(self, condition)
        except Stuck:
            sizes = [self.least_size(branch) for branch in (a, b)]
            w = self.greatest(size.order for size in sizes)

            def prove() -> Bound:
                (A, first), (B, second) = (self.within(size, w) for size in sizes)
                arguments = [condition, a, b, ZERO, A, B, w]
                return build("add", A, B), self.use("near_either", arguments, first, second)

            return Estimate(value, {}, w, prove)
        return self.rewritten(value, a if holds else b, proof)

    def _floor(self, value: Term, f: Term) -> Estimate:
        if whole := elementary.whole_part(f):
            return self.rewritten(value, whole[0], rules.join)
        with suppress(Stuck):
            if not (parts := elementary.apart(self, f))[0]:
                k = self.expand(build("floor", parts[1])).main
                k = k if settled(self, build("le", k, f))[0] else build("sub", k, ONE)
                return self.rewritten(value, k, settled(self, term("k <= f < k + 1", k=k, f=f))[1])
        e = self.expand(f)
        if not e.parts and e.order is ONE and f.free == {self.frame.x}:
            guess = samples.approximate(value, {self.frame.x: 1000.0})
            k = number(round(guess)) if abs(guess) < 1e9 else ZERO
            if same := self.frame.shown(build("eq", value, k), Effort.GLANCE):
                return self.rewritten(value, k, lambda: same)
        loss = build("sub", value, f)
        rounding = self.bounded(loss, ONE, lambda: self.use("rounding_error", [f]))
        return self.restated(self.plus(e, rounding), value)

    def _at_least(self, low: Term, n: Term) -> Later:
        holds, proof = settled(self, build("le", low, n))
        if not holds:
            raise Stuck
        return proof

    def _factorial(self, value: Term, n: Term) -> Estimate:
        extra = poly.expand(n).get((), Fraction(0))
        if extra and abs(extra) <= _FEW_STEPS:
            step = number(1 if extra > 0 else -1)
            nearer = poly.tidy(build("sub", n, step))
            low, high = (nearer, n) if extra > 0 else (n, nearer)
            natural, factor = self._at_least(ZERO, low), high if extra > 0 else build("inv", high)
            spelt = build("mul", factor, build("factorial", nearer))
            return self.rewritten(
                value, spelt, lambda: self.use("factorial_neighbours", [low, high], natural())
            )
        natural = self._at_least(ZERO, n)

        def positive() -> Theorem:
            found = self.use("factorial_positive", [n], natural())
            return self.frame.plainly(build("lt", ZERO, value), found)

        self.scale.adopt(value, positive)
        return self.constant(ONE, value)

    def _stirling(self, value: Term, n: Term) -> Estimate:
        main, large = term("(n + 1/2)*log(n) - n", n=n), self._at_least(ONE, n)
        error = self.bounded(
            build("sub", value, main), ONE, lambda: self.use("stirling_bounds", [n], large())
        )
        return self.restated(self.plus(self.expand(main), error), value)

    def _comb(self, value: Term, n: Term, k: Term) -> Estimate:
        if k.free and not self.frame.moves(k):
            return self._few_of_many(value, n, k)
        rest = poly.tidy(build("sub", n, k))
        inside = self._at_least(ZERO, k), self._at_least(ZERO, rest)
        spelt = term("factorial(n)/factorial(k)/factorial(r)", n=n, k=k, r=rest)
        arguments = [n, k, rest]
        return self.rewritten(
            value, spelt, lambda: self.use("comb_as_quotient", arguments, *(p() for p in inside))
        )

    def _few_of_many(self, value: Term, n: Term, k: Term) -> Estimate:
        main, (holds, inside) = (
            term("n**k/factorial(k)", n=n, k=k),
            settled(self, term("0 <= k < n", n=n, k=k)),
        )
        if not holds:
            raise Stuck

        def bound() -> Bound:
            return term("k**2/factorial(k)", k=k), self.use("comb_near_power", [n, k], inside())

        error = self.dominated(build("sub", value, main), term("n**k/n", n=n, k=k), bound)
        return self.restated(self.plus(error, self.expand(main)), value)
