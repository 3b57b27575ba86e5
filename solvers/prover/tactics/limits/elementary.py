"""Estimates of reciprocals, logarithms, exponentials, powers and the trigonometric functions."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial, reduce

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, is_natural, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.tactics.algebra.inference import Stuck, attempt
from solvers.prover.tactics.limits.comparisons import sign_of
from solvers.prover.tactics.limits.derivations import Later, equal, term
from solvers.prover.tactics.limits.estimates import Estimate, Estimator, Imprecise, Leader
from solvers.prover.tactics.limits.remainders import taylor
from solvers.prover.tactics.limits.scale import Parts, written

_MINUS_ONE = number(-1)
_MULTIPLIED_OUT = 4


@dataclass(frozen=True)
class _Factored:
    """f = c·m·(1 + u), where u tends to 0."""

    first: Leader
    u: Estimate
    reciprocal: Estimate
    """Of c·m."""
    proof: Later


def _factored(estimator: Estimator, f: Term) -> _Factored:
    if (first := estimator.leader(estimator.telling(f))) is None:
        raise Stuck
    scale, c, m = estimator.scale, first.c, first.m
    n, _ = scale.power(m, _MINUS_ONE)
    reciprocal = estimator.constant(build("inv", c), n)
    u = estimator.times(first.rest, reciprocal)

    def proof() -> Theorem:
        small = estimator.small(u, ONE, number(Fraction(1, 2)))
        cancels = scale.times(m, n)[1]()
        return estimator.use("leader_factored", [f, c, m, n], first.signed(), cancels, small)

    return _Factored(first, u, reciprocal, cache(proof))


def reciprocal(estimator: Estimator, f: Term) -> Estimate:
    value = build("inv", f)
    if f in estimator.scale.logs:
        w, same = estimator.scale.power(f, _MINUS_ONE)
        flipped = cache(lambda: estimator.frame.plainly(build("eq", value, w), same()))
        return estimator.exact(value, {w: poly.constant(1)}, flipped)
    parts = _factored(estimator, f)
    product = estimator.times(parts.reciprocal, taylor(estimator, "inv(1 + u)", parts.u))
    return estimator.restated(product, value, parts.proof)


def logarithm(estimator: Estimator, f: Term) -> Estimate:
    scale, value = estimator.scale, build("log", f)
    if f.op == "exp":
        return estimator.rewritten(value, f.args[0], lambda: estimator.use("log_exp", f.args))
    parts = _factored(estimator, f)
    first, v = parts.first, build("add", ONE, parts.u.value)
    if first.sign < 0 or value in scale.logs[first.m]:
        raise Stuck
    total = estimator.plus(
        estimator.constant(build("log", first.c)),
        estimator.combination(scale.log(first.m), scale.logs[first.m]),
        taylor(estimator, "log(1 + u)", parts.u),
    )

    def same() -> Theorem:
        premises = parts.proof(), first.signed(), scale.exponential(first.m)
        return estimator.use(
            "log_of_factored", [f, first.c, first.m, scale.log(first.m), v], *premises
        )

    return estimator.restated(total, value, same)


def apart(estimator: Estimator, f: Term) -> tuple[Parts, Term, Estimate]:
    """The large terms of f, its constant term, and the rest, which tends to 0."""
    e = estimator.expand(f)
    ranks = {m: estimator.rank(m, ONE) for m in e.parts}
    if estimator.rank(e.order, ONE) >= 0 or any(not r and m is not ONE for m, r in ranks.items()):
        raise Imprecise
    large = {m: c for m, c in e.parts.items() if ranks[m] > 0}
    taken = {m: poly.minus({}, c) for m, c in e.parts.items() if ranks[m] >= 0}
    rest = estimator.plus(e, estimator.exact(written(taken), taken))
    return large, poly.as_term(e.parts.get(ONE, {})), rest


def exponential(estimator: Estimator, f: Term) -> Estimate:
    scale, value = estimator.scale, build("exp", f)
    try:
        large, c, u = apart(estimator, f)
    except Stuck:
        m, same = scale.monomial(estimator.linear(f))
        return estimator.exact(
            value,
            {m: poly.constant(1)},
            lambda: estimator.use(
                "exp_by_log", [f, m, scale.log(m)], scale.exponential(m), same(f)
            ),
        )
    m, same = scale.monomial(large)
    factor, simplified = _exp_of_constant(estimator, c)
    product = estimator.times(estimator.constant(factor, m), taylor(estimator, "exp(u)", u))

    def proof() -> Theorem:
        a = scale.log(m)
        total = term("a + c + u", a=a, c=c, u=u.value)
        parts = equal(f, total, [(same(written(large)), _MINUS_ONE)])
        arguments = [f, a, c, u.value, m, factor]
        return estimator.use("exp_of_parts", arguments, parts, scale.exponential(m), simplified())

    return estimator.restated(product, value, proof)


def _exp_of_constant(estimator: Estimator, c: Term) -> tuple[Term, Later]:
    """exp(c), as a power where c is a multiple of a logarithm."""
    constants, polynomial = estimator.frame.constants, poly.expand(c)
    for log in (f for monomial in list(polynomial)[:1] for f, _ in monomial if f.op == "log"):
        p, rest = poly.apart(polynomial, log)
        if rest is ZERO and (
            positive := constants.shown(build("lt", ZERO, *log.args), Effort.SIDE)
        ):
            power, same = build("pow", *log.args, p), equal(c, build("mul", p, log))
            law = estimator.use("power_as_exp", [*log.args, p], positive)
            return power, partial(
                estimator.frame.plainly, build("eq", power, build("exp", c)), law, same
            )
    return build("exp", c), rules.join


def power(estimator: Estimator, a: Term, b: Term) -> Estimate:
    value = build("pow", a, b)
    if is_natural(b):
        with suppress(Stuck):
            if b.data > _MULTIPLIED_OUT:
                return _signed_power(estimator, a, b)
        return estimator.restated(
            reduce(estimator.times, [estimator.expand(a)] * int(b.data)), value
        )
    if a is _MINUS_ONE and b.sort is INT:
        return _alternating(estimator, b)
    return _signed_power(estimator, a, b)


def _signed_power(estimator: Estimator, a: Term, b: Term) -> Estimate:
    value, use = build("pow", a, b), estimator.use
    sign, signed = sign_of(estimator, a)
    if sign > 0 and estimator.frame.moves(b):
        spelt = term("exp(b*log(a))", a=a, b=b)
        return estimator.rewritten(value, spelt, lambda: use("power_as_exp", [a, b], signed()))
    if sign > 0:
        return _constant_power(estimator, a, b)
    if sign < 0 and b.sort is INT:
        spelt = term("(-1)**b * (-a)**b", a=a, b=b)
        return estimator.rewritten(value, spelt, lambda: use("size_of_power", [a, b], signed()))
    exponent, is_positive = sign_of(estimator, b)
    if sign or exponent <= 0:
        raise Stuck
    return estimator.exact(value, {}, lambda: use("power_of_zero", [a, b], signed(), is_positive()))


def _constant_power(estimator: Estimator, f: Term, p: Term) -> Estimate:
    scale, value = estimator.scale, build("pow", f, p)
    if f in scale.logs:
        w, same = scale.power(f, p)
        flipped = cache(lambda: estimator.frame.plainly(build("eq", value, w), same()))
        return estimator.exact(value, {w: poly.constant(1)}, flipped)
    parts = _factored(estimator, f)
    c, m, v = parts.first.c, parts.first.m, build("add", ONE, parts.u.value)
    w, raised = scale.power(m, p)
    exponent = estimator.times(estimator.constant(p), taylor(estimator, "log(1 + u)", parts.u))
    factor = estimator.times(estimator.expand(build("pow", c, p)), estimator.constant(ONE, w))
    product = estimator.times(factor, taylor(estimator, "exp(u)", exponent))

    def proof() -> Theorem:
        premises = parts.proof(), parts.first.signed(), scale.positive(m), raised()
        return estimator.use("power_of_factored", [f, c, m, v, p, w], *premises)

    return estimator.restated(product, value, proof)


def whole_part(f: Term, modulus: int = 1) -> tuple[Term, Fraction] | None:
    """The integer term k and the number r with f = modulus·k + r and 0 <= r < modulus."""
    polynomial = poly.expand(f)
    r = polynomial.get((), Fraction(0)) % modulus
    k = poly.as_term(
        poly.times(poly.minus(polynomial, poly.constant(r)), poly.constant(Fraction(1, modulus)))
    )
    return (k, r) if k.sort is INT else None


def _alternating(estimator: Estimator, n: Term) -> Estimate:
    value = build("pow", _MINUS_ONE, n)
    if found := whole_part(n, 2):
        k, r = found
        arguments = [n, k, number(r)]
        return estimator.rewritten(
            value, number(1 - 2 * r), lambda: estimator.use("sign_by_parity", arguments)
        )
    return estimator.bounded(value, ONE, lambda: estimator.use("size_of_power", [ONE, n]))


def wave(estimator: Estimator, op: str, f: Term) -> Estimate:
    """sin or cos."""
    value, use = build(op, f), estimator.use
    turns, rest = poly.apart(poly.expand(f), build("pi"))
    if (found := whole_part(turns, 2)) and found[0] is not ZERO:
        nearer = term("r*pi() + rest", r=number(found[1]), rest=rest)
        arguments = [f, found[0], nearer]
        return estimator.rewritten(value, build(op, nearer), lambda: use("waves_repeat", arguments))
    with suppress(Stuck):
        large, c, u = apart(estimator, f)
        if not large and c is ZERO:
            return taylor(estimator, f"{op}(u)", estimator.expand(f))
        if not large:
            slope = term("cos(c)" if op == "sin" else "-sin(c)", c=c)
            total = estimator.plus(
                estimator.times(estimator.expand(build(op, c)), taylor(estimator, "cos(u)", u)),
                estimator.times(estimator.expand(slope), taylor(estimator, "sin(u)", u)),
            )
            parts = equal(f, build("add", c, u.value))
            formula = cache(lambda: use(f"{op}_add", [c, u.value]))
            return estimator.restated(total, value, lambda: rules.join(formula(), parts))
    return estimator.bounded(value, ONE, lambda: use("sin_cos_bounded", [f]))


def arctan(estimator: Estimator, f: Term) -> Estimate:
    value, use = build("arctan", f), estimator.use
    try:
        large, c, _ = apart(estimator, f)
        first = estimator.leader(estimator.expand(f), above=ONE) if large else None
    except Stuck:
        first = attempt(lambda: estimator.leader(estimator.expand(f), above=ONE))
        if first is None:
            return estimator.bounded(value, number(2), lambda: use("arctan_bounded", [f]))
    if first:
        spelt = term("s*pi()/2 - arctan(1/f)", s=number(first.sign), f=f)
        signed = sign_of(estimator, f)[1]
        return estimator.rewritten(
            value, spelt, lambda: use("arctan_of_reciprocal", [f, number(first.sign)], signed())
        )
    if c is ZERO:
        return taylor(estimator, "arctan(u)", estimator.expand(f))
    signed = sign_of(estimator, term("1 + f*c", f=f, c=c))[1]
    spelt = term("arctan(c) + arctan((f - c)/(1 + f*c))", f=f, c=c)
    return estimator.rewritten(value, spelt, lambda: use("arctan_of_difference", [f, c], signed()))


def normal_cdf(estimator: Estimator, f: Term) -> Estimate:
    """Far out it is within a Gaussian tail of 0 or 1. Elsewhere it moves no faster than f."""
    value, use = build("normal_cdf", f), estimator.use
    if first := estimator.leader(estimator.expand(f), above=ONE):
        centre, most = number((1 + first.sign) // 2), term("exp(f**2/-2)", f=f)
        signed = sign_of(estimator, f)[1]
        reason: Later = lambda: use("normal_cdf_far_out", [f, centre], signed())  # noqa: E731
    else:
        c = apart(estimator, f)[1]
        centre, most = build("normal_cdf", c), term("abs(f - c)", f=f, c=c)
        reason = partial(use, "normal_cdf_is_gentle", [f, c])
    error = estimator.dominated(build("sub", value, centre), most, lambda: (ONE, reason()))
    return estimator.restated(estimator.plus(error, estimator.expand(centre)), value)
