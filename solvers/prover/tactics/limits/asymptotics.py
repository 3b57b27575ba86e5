"""The limit of a function, and how two compare, from their expansions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import REAL
from certificates.language.terms import ONE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.tactics.limits.comparisons import settled, sign_of
from solvers.prover.tactics.limits.derivations import Later, term
from solvers.prover.tactics.limits.estimates import Estimate, Imprecise
from solvers.prover.tactics.limits.expansions import Expander
from solvers.prover.tactics.limits.frame import Frame


@dataclass(frozen=True)
class Course:
    """Where a function goes. Each part may be unknown."""

    value: Term | None = None
    tends: Later = rules.join
    """That it tends to the value."""
    avoids: Callable[[Term], Theorem] | None = None
    """For any number, that it does not tend there."""
    grows: tuple[bool, Later] | None = None
    words: str = ""
    """How it fails to converge."""


def for_every(
    frame: Frame, axiom: str, operands: Sequence[Term], late: Callable[..., Theorem]
) -> Theorem:
    """Apply a definition "for every ε > 0, eventually …", or "for every M". `late` takes the
    variable, and perhaps the theorem that it is positive."""
    defined = frame.use(axiom, operands)
    v = frame.prover.fresh(REAL)
    positive = rules.assume(build("lt", ZERO, v))
    found = frame.closed(late(v, positive))
    if axiom != "tends_to_infinity_definition":
        found = rules.discharge(positive.conclusion, found)
    general = rules.generalise(v, build("every", data=REAL), found)
    stated = defined.conclusion
    return frame.plainly(stated.args[0] if stated.op == "eq" else stated, defined, general)


def course(expander: Expander, function: Term) -> Course:
    frame = expander.frame
    f = frame.at(function)
    e = expander.pruned(expander.expand(f), ONE)
    if first := expander.leader(e, above=ONE):
        return _unbounded(expander, function, e, first.sign)
    if (
        any(not expander.rank(m, ONE) for m in (*e.parts, e.order) if m is not ONE)
        or e.order is ONE
    ):
        raise Imprecise
    c = poly.as_term(e.parts.get(ONE, {}))
    rest = expander.plus(
        e,
        expander.exact(
            build("neg", c), {ONE: poly.expand(build("neg", c))} if c is not ZERO else {}
        ),
    )

    def tends() -> Theorem:
        def near(eps: Term, positive: Theorem) -> Theorem:
            return expander.small(rest, ONE, eps, positive)

        return for_every(frame, "tends_to_definition", [function, c], near)

    def bounded() -> Theorem:
        most = build("add", c, ONE)
        below = frame.plainly(term("not f > M", f=f, M=most), expander.small(rest, ONE, ONE))
        return frame.use("no_growth_if_bounded", [function, most], frame.closed(below))

    return Course(c, cache(tends), grows=(False, cache(bounded)))


def _unbounded(expander: Expander, function: Term, e: Estimate, sign: int) -> Course:
    frame, f = expander.frame, e.value
    rising = e if sign > 0 else expander.negated(e)

    def avoids(L: Term) -> Theorem:
        beyond = expander.exceeds(rising, term("abs(L) + 1", L=L))
        far = frame.plainly(term("not abs(f - L) < 1", f=f, L=L), beyond)
        return frame.use("no_limit_if_far", [function, L], frame.closed(far))

    def grows() -> Theorem:
        if sign > 0:
            name = "tends_to_infinity_definition"
            return for_every(frame, name, [function], lambda M, _: expander.exceeds(e, M))
        below = frame.plainly(term("not f > 0", f=f), expander.exceeds(rising, ZERO))
        return frame.use("no_growth_if_bounded", [function, ZERO], frame.closed(below))

    words = f"tends to {'' if sign > 0 else '-'}infinity"
    return Course(avoids=cache(avoids), grows=(sign > 0, cache(grows)), words=words)


def _bounded_by(expander: Expander, op: str, functions: Sequence[Term]) -> Later | None:
    """That f is O(g), or o(g). None if the estimates do not say so."""
    frame = expander.frame
    f, g = map(frame.at, functions)
    is_strict = op == "little_o"
    first = expander.leader(expander.telling(g))
    m = first.m if first else ZERO
    e = expander.pruned(expander.expand(f), m, level_too=is_strict)
    highest = max(expander.rank(each, m) for each in (*e.parts, e.order))
    is_zero = not e.parts and e.order is ZERO
    if highest > 0 or (is_strict and highest == 0 and not is_zero):
        return None

    def near() -> list[Theorem]:
        if first is None:
            return []
        return [
            expander.small(first.rest, m, term("abs(c)/2", c=first.c), first.signed()),
            first.signed(),
        ]

    def beside(eps: Term, positive: Theorem) -> Theorem:
        if first is None:
            return frame.plainly(
                term("abs(f) <= eps*abs(g)", f=f, g=g, eps=eps), e.bound[1], positive
            )
        part = term("eps*abs(c)/2", eps=eps, c=first.c)
        small = expander.small(e, m, part, positive, first.signed())
        found = frame.use("small_beside", [f, eps, g, first.c, m], small, *near())
        return found

    def proof() -> Theorem:
        if is_strict:
            return for_every(frame, "little_o_definition", functions, beside)
        if first is None:
            return frame.use(
                "big_o_by_bound",
                [*functions, ZERO],
                frame.closed(frame.plainly(term("abs(f) <= 0", f=f), e.bound[1])),
            )
        A, bound = expander.within(expander.size(e), m)
        late = frame.closed(frame.use("size_beside", [f, A, g, first.c, m], bound, *near()))
        return frame.use("big_o_by_bound", [*functions, term("2*A/abs(c)", A=A, c=first.c)], late)

    return cache(proof)


def compared(expander: Expander, atom: Term) -> tuple[bool, Later]:
    """Whether f is O(g), or o(g)."""
    frame, functions = expander.frame, atom.args[1:]
    if proof := _bounded_by(expander, atom.op, functions):
        return True, proof
    opposite = "big_o" if atom.op == "little_o" else "little_o"
    sign, signed = sign_of(expander, frame.at(functions[0]))
    if not sign or not (reverse := _bounded_by(expander, opposite, functions[::-1])):
        raise Imprecise

    def denial() -> Theorem:
        pair = functions if atom.op == "big_o" else functions[::-1]
        f, g = map(frame.at, pair)
        nonzero = frame.closed(frame.plainly(term("f != 0 or g != 0", f=f, g=g), signed()))
        return frame.plainly(
            build("not", atom), frame.use("orders_exclude", pair, nonzero), reverse()
        )

    return False, cache(denial)


def lasting(expander: Expander, atom: Term) -> tuple[bool, Later]:
    """Whether something holds eventually."""
    frame, holds = expander.frame, atom.args[1]
    truth, proof = settled(expander, frame.at(holds))
    if truth:
        return True, cache(lambda: frame.closed(proof()))
    return False, cache(
        lambda: frame.use("never_if_eventually_not", [holds], frame.closed(proof()))
    )
