"""Write a summand as F(k + 1) - F(k). F may hold a few standard sums: the harmonic ones, and the
partial sums of the series of exp and log."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal
from solvers.prover.monomials import Monomial, Polynomial
from solvers.prover.shapes import onward, over, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, need
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.analysis.canonical import canonical
from solvers.prover.tactics.limits import partial_fractions as fractions
from solvers.prover.tactics.limits.constants import Constants
from solvers.prover.tactics.limits.derivations import derive, plainly, term
from solvers.prover.tactics.limits.elementary import whole_part
from solvers.prover.tactics.limits.partial_fractions import WHOLE, Fractions
from solvers.prover.tactics.limits.standard_series import (
    EXP_TERM,
    LOG_TERM,
    PI_TERM,
    every_other,
    standard,
)
from solvers.prover.tactics.sums.telescoping import summed_polynomial

_MOST_SHIFT = 6


def _shifted(part: Term, k: Term, by: int | Fraction) -> Term:
    return replaced(part, k, build("add", k, number(by)))


def tidied(part: Term) -> Term:
    """The same for terms that differ by algebra, inside functions too."""
    if part.op in ("add", "mul"):
        return poly.as_term(poly.expand(part, lambda leaf: poly.atom(tidied(leaf))))
    if part.op in ("lambda", "range") or not part.args or part.sort not in (INT, REAL):
        return part
    return build(part.op, *map(tidied, part.args), data=part.data)


@dataclass
class Differences:
    """The search for F, with the facts about one index k >= start that its proof will need."""

    constants: Constants
    k: Term
    start: Term
    facts: list[Theorem] = field(default_factory=list)

    @property
    def goal(self) -> Goal:
        inside = rules.assume(build("le", self.start, self.k))
        return self.constants.goal.knowing(inside, *self.facts)

    def use(self, name: str, arguments: list[Term], *premises: Theorem) -> Theorem:
        return derive(self.constants.prover, name, arguments, *premises)

    def shown(self, claim: Term, effort: Effort = Effort.SIDE) -> Theorem | None:
        return self.constants.prover.prove(self.goal.aiming(claim), effort)

    def everywhere(self, theorem: Theorem) -> Theorem:
        freed = rules.discharge(build("le", self.start, self.k), theorem)
        return rules.generalise(self.k, build("every", data=INT), freed)

    def plain(self, g: Term) -> Term:
        """Without the conditions that are the same for every index, and with logs taken apart."""
        for choice in reversed([part for part in visible([g], "if") if self.k in part.free]):
            condition, a, b = choice.args
            for claim, branch in (condition, a), (build("not", condition), b):
                if found := self.shown(claim, Effort.GLANCE):
                    self.facts.append(found)
                    return self.plain(replaced(g, choice, branch))
        for log in (part for part in visible([g], "log") if self.k in part.free):
            region = Region(self.constants.prover, self.goal.aiming(build("lt", ZERO, log)))
            if visible(log.args, "inv", "mul", "pow") and (
                apart := attempt(partial(canonical, region, log))
            ):
                g = replaced(g, log, apart[0])
                self.facts.append(apart[1])
        return g

    def ratio(self, factor: Term) -> Term | None:
        """By what a geometric factor grows at each step. The facts get the equation."""
        k, prover = self.k, self.constants.prover
        inner = factor.args[0] if factor.op == "inv" else factor
        if inner.op not in ("pow", "exp") or any(k in base.free for base in inner.args[:-1]):
            return None
        *base, exponent = inner.args
        step = poly.tidy(build("sub", onward(exponent, k), exponent))
        if k in step.free:
            return None
        if not base:
            law = prover.use("exp_add", exponent, step)
        elif exponent.sort is INT:
            law = prover.use("power_add_whole", *base, exponent, step)
        else:
            law = prover.use("power_add", *base, exponent, step)
        if law.conclusion.op == "implies":
            law = rules.modus_ponens(law, need(self.shown(law.conclusion.args[0])))
        ratio = build(inner.op, *base, step)
        same = plainly(prover, build("eq", onward(exponent, k), build("add", exponent, step)))
        law = plainly(prover, build("eq", onward(inner, k), build("mul", ratio, inner)), law, same)
        if factor is not inner:
            nonzero = need(self.shown(term("r != 0 and u != 0", r=ratio, u=inner)))
            law, ratio = (
                self.use("reciprocal_ratio", [inner, onward(inner, k), ratio], law, nonzero),
                build("inv", ratio),
            )
        self.facts.append(law)
        return ratio

    def groups(self, g: Term) -> dict[tuple[Monomial, Monomial], Fractions]:
        """For each geometric factor and each other factor, the rational function beside them."""
        k, found = self.k, dict[tuple[Monomial, Monomial], Fractions]()
        for monomial, c in poly.expand(g).items():
            fixed = tuple(pair for pair in monomial if pair[0] is k or k not in pair[0].free)
            rational: Fractions = {WHOLE: {fixed: c}}
            geometric, other = list[tuple[Term, int]](), list[tuple[Term, int]]()
            for factor, power in (pair for pair in monomial if pair not in fixed):
                if factor.op == "inv" and (roots := fractions.linear_factors(factor.args[0], k)):
                    for _ in range(power):
                        rational = fractions.scaled(rational, poly.expand(build("inv", roots[0])))
                        for r in roots[1]:
                            rational = fractions.divided(rational, r, k)
                else:
                    (geometric if self.ratio(factor) else other).append((factor, power))
            key = tuple(geometric), tuple(other)
            found[key] = fractions.added(found.get(key, {}), rational)
        return found

    def antidifference(self, g: Term) -> Term:
        total, others = ZERO, list[tuple[Term, Polynomial]]()
        for (geometric, other), rational in self.groups(g).items():
            u = poly.monomial_term(geometric)
            ratio = poly.tidy(poly.monomial_term((self.ratio(f) or ONE, p) for f, p in geometric))
            n, rest = _factorial_under(other, self.k), build("mul", u, poly.monomial_term(other))
            divides = set(rational) != {WHOLE} or (
                n and poly.tidy(replaced(n, self.k, self.start)) is not ZERO
            )
            if divides and self._vanishes(ratio):
                pieces = (build("mul", f, poly.as_term(c)) for f, c in self._pieces(rest, rational))
                total = build("sub", total, poly.total(pieces))
            elif not other:
                total = build("add", total, self._rational(u, ratio, rational))
            elif set(rational) == {WHOLE} and n:
                total = build("add", total, self._exponential(u, ratio, rational[WHOLE], n))
            elif (
                set(rational) == {WHOLE}
                and self.k not in poly.as_term(rational[WHOLE]).free
                and (wave := self._every_other(geometric, other))
            ):
                total = build("add", total, build("mul", poly.as_term(rational[WHOLE]), wave))
            else:
                others += self._pieces(rest, rational)
        return build("add", total, self._by_shifts(others))

    def _pieces(self, rest: Term, rational: Fractions) -> Iterator[tuple[Term, Polynomial]]:
        for (r, j), c in rational.items():
            yield term("f * (1/(k + r))**j", f=rest, k=self.k, r=r, j=number(j)), c

    def _by_shifts(self, pieces: list[tuple[Term, Polynomial]]) -> Term:
        """Terms that are one function at different indices, with weights that add up to 0."""
        k, total = self.k, ZERO
        while pieces:
            base = pieces[0][0]
            shifts = {tidied(_shifted(base, k, s)): s for s in range(-_MOST_SHIFT, _MOST_SHIFT + 1)}
            family = [(shifts[tidied(p)], c) for p, c in pieces if tidied(p) in shifts]
            pieces = [(p, c) for p, c in pieces if tidied(p) not in shifts]
            if poly.plus(*(c for _, c in family)) or any(
                k in poly.as_term(c).free for _, c in family
            ):
                raise Stuck
            least = min(s for s, _ in family)
            for s, c in family:
                passed = poly.total(_shifted(base, k, i) for i in range(least, s))
                total = build("add", total, build("mul", poly.as_term(c), passed))
        return total

    def _rational(self, u: Term, ratio: Term, rational: Fractions) -> Term:
        k, total = self.k, ZERO
        if ratio is not ONE:
            sign, signed = self.constants.sign(poly.tidy(build("sub", ratio, ONE)))
            self.facts.append(signed())
            ratio = ratio if sign else ONE
        if WHOLE in rational:
            total = build("mul", poly.as_term(summed_polynomial(rational[WHOLE], ratio, k)), u)
        classes: dict[tuple[Term, int], list[tuple[int, Term, Polynomial]]] = {}
        for (r, j), c in rational.items():
            whole = math.floor(poly.expand(r).get((), 0))
            if j:
                classes.setdefault((poly.tidy(build("sub", r, number(whole))), j), []).append(
                    (whole, r, c)
                )
        for (_, j), poles in classes.items():
            least, r, _ = min(poles, key=lambda pole: pole[0])
            weight = ZERO
            for whole, _, c in poles:
                share = term("c * (1/q)**s", c=poly.as_term(c), q=ratio, s=number(whole - least))
                for i in range(whole - least):
                    passed = term(
                        "q**i * u * (1/(k + r + i))**j",
                        q=ratio,
                        u=u,
                        k=k,
                        r=r,
                        i=number(i),
                        j=number(j),
                    )
                    total = build("add", total, build("mul", share, passed))
                weight = build("add", weight, share)
            if len(poles) > 1 and ratio is not ONE:
                self._nonzero(ratio)
            if (weight := poly.tidy(weight)) is not ZERO:
                total = build("add", total, build("mul", weight, self._pole(u, ratio, r, j)))
        return total

    def _pole(self, u: Term, ratio: Term, r: Term, j: int) -> Term:
        """The standard sum whose difference is u/(k + r)**j."""
        if r.op != "number":
            raise Stuck
        n, power = poly.tidy(build("add", self.k, r)), number(j)
        if u is ONE and r.sort is INT:
            return standard("(1/i)**x", power, ONE, n)
        if u is ONE and r.data.denominator == 2:
            twice = standard("(1/i)**x", power, ONE, poly.tidy(term("2*n", n=n)))
            once = standard("(1/i)**x", power, ONE, poly.tidy(term("n + 1/2", n=n)))
            return term("2**j*a - b", j=power, a=twice, b=once)
        if j == 1 and r.sort is INT:
            return build("mul", self._scale(u, ratio, n), standard(LOG_TERM, ratio, ONE, n))
        if j == 1 and r.data.denominator == 2 and ratio is number(-1):
            n = poly.tidy(term("n - 1/2", n=n))
            return term("2*c*s", c=self._scale(u, ratio, n), s=standard(PI_TERM, ratio, ZERO, n))
        raise Stuck

    def _exponential(self, u: Term, ratio: Term, p: Polynomial, n: Term) -> Term:
        """For p(k)·u/n!. The difference of q(k)·n·u/n! is (ratio·q(k + 1) - n·q(k))·u/n!."""
        k, q = self.k, dict[Monomial, Fraction]()
        while moving := [m for m in p if k in dict(m)]:
            top = max(moving, key=lambda m: dict(m)[k])
            part = {fractions.lowered(top, k): -p[top]}
            here = poly.as_term(part)
            change = term("r*b - n*a", r=ratio, b=onward(here, k), n=n, a=here)
            p, q = poly.minus(p, poly.expand(change)), dict(poly.plus(q, part))
        natural = need(self.shown(build("le", ZERO, n)))
        self.facts.append(self.use("factorial_reciprocals", [n, onward(n, k)], natural))
        rest = term("q*n*u/factorial(n)", q=poly.as_term(q), n=n, u=u)
        series = build("mul", self._scale(u, ratio, n), standard(EXP_TERM, ratio, ZERO, n))
        return build("add", rest, build("mul", poly.as_term(p), series))

    def _every_other(self, geometric: Monomial, other: Monomial) -> Term | None:
        """For x**N/N!, perhaps with alternating signs, where N goes up in twos."""
        powers = {f.args[0]: f for f, times in geometric if f.op == "pow" and times == 1}
        flip, N = (
            powers.pop(number(-1), None),
            _factorial_under(other, build("mul", number(2), self.k)),
        )
        if N is None or len(powers) != 1 or len(geometric) != 1 + bool(flip):
            return None
        ((x, power),), (n, r), s = powers.items(), need(whole_part(N, 2)), -1 if flip else 1
        lag, degree = (
            poly.tidy(build("sub", flip.args[1], n)) if flip else ZERO,
            term("2*n + r", n=n, r=number(r)),
        )
        if self.k in lag.free or poly.expand(power.args[1]) != poly.expand(N):
            return None
        signs = (
            self.use("power_add_whole", [number(-1), n, lag])
            if flip
            else self.use("power_of_one", [n])
        )
        same = [(power, build("pow", x, degree)), (other[0][0], term("1/factorial(N)", N=degree))]
        same += [(flip, term("(-1)**(n + d)", n=n, d=lag))] if flip else []
        self.facts += [
            signs,
            *(plainly(self.constants.prover, build("eq", *pair)) for pair in same),
        ]
        return build(
            "mul", build("pow", number(s), lag), standard(every_other(s, int(r)), x, ZERO, n)
        )

    def _vanishes(self, ratio: Term) -> bool:
        sign, signed = self.constants.sign(ratio)
        self.facts.append(signed())
        return not sign

    def _nonzero(self, ratio: Term) -> Theorem:
        sign, signed = self.constants.sign(ratio)
        if not sign:
            raise Stuck
        self.facts.append(signed())
        return signed()

    def _scale(self, u: Term, ratio: Term, n: Term) -> Term:
        """The constant c with u == c*ratio**n, where n is k plus a constant."""
        k, prover = self.k, self.constants.prover
        first = poly.tidy(replaced(n, k, self.start))
        steps = self.everywhere(
            plainly(prover, build("eq", onward(u, k), build("mul", ratio, u)), *self.facts)
        )
        inside = rules.assume(build("le", self.start, k))
        signs = [] if first is ZERO else [self._nonzero(ratio)]
        arguments = [over(k, u), ratio, self.start, first, k, n]
        self.facts.append(self.use("geometric_terms", arguments, inside, steps, *signs))
        return term("a / r**s" if signs else "a", a=replaced(u, k, self.start), r=ratio, s=first)

    def proof(self, g: Term, F: Term) -> Theorem:
        """For every k from the start on, g == F(k + 1) - F(k)."""
        k, prover = self.k, self.constants.prover
        for each in (s for s in sums_in([F]) if k in s.free):
            (low, high), function = each.args[0].args, each.args[1]
            count = poly.tidy(build("sub", onward(high, k), high))
            indices = [build("add", high, number(i)) for i in range(int(count.data))]
            forwards = need(self.shown(build("le", low, high), Effort.GLANCE))
            steps = [self.use("sum_step", [function, low, i], forwards) for i in indices]
            last = poly.total(value_at(function, i) for i in indices)
            self.facts.append(
                plainly(prover, build("eq", onward(each, k), build("add", each, last)), *steps)
            )
        return self.everywhere(
            need(self.shown(build("eq", g, build("sub", onward(F, k), F)), Effort.STEP))
        )


def _factorial_under(other: Monomial, index: Term) -> Term | None:
    """n, if the factor is 1/n! and n is the index plus a constant."""
    match other:
        case ((Term("inv", (Term("factorial", (n,)),)), 1),) if index.free.isdisjoint(
            poly.tidy(build("sub", n, index)).free
        ):
            return n
    return None
