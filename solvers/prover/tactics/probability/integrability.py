"""Show that a random variable is integrable: by its parts, by a bound, or by domination."""

import itertools
from collections.abc import Iterator

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import BOOL, INT
from certificates.language.terms import ONE, ZERO, Term, is_natural, number, subterms
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort
from solvers.prover.shapes import over, visible
from solvers.prover.tactics.logic.closing import linear
from solvers.prover.tactics.logic.deduction import known
from solvers.prover.tactics.probability import independence, sizes
from solvers.prover.tactics.probability.integrands import (
    Weighted,
    as_one_sum,
    by_monomial,
    combination,
    factors,
    finite,
    function,
    inside_abs,
    integrand,
    is_range_sum,
    moves,
    product,
)
from solvers.prover.tactics.probability.points import on_a_line, points_of
from solvers.prover.tactics.probability.setting import Setting, part_of

Attempts = Iterator[Theorem | None]
_DEEPEST = 4


def integrable(setting: Setting, body: Term) -> Theorem | None:
    """The theorem that the integrand is integrable."""
    memory, target = setting.finite, finite(body)
    if body not in memory:
        memory[body] = None  # a circle of attempts ends here
        before = set(memory)
        ways = (_plainly, _by_parts, _by_size, _by_monomials)
        attempts = (attempt for way in ways for attempt in way(setting, body))
        memory[body] = next(filter(None, (part_of(a, target) for a in attempts)), None)
        if memory[body]:
            setting.prover.proofs.setdefault(target, []).extend(filter(None, [memory[body]]))
            for other in [b for b in memory.keys() - before if memory[b] is None]:
                del memory[other]  # it may have failed only for want of this one
    return memory[body]


def each_integrable(setting: Setting, domain: Term, member: Term) -> Theorem | None:
    """That every member of a family, which is a function of its index, is integrable."""
    if len(setting.bound) >= _DEEPEST:  # a product with a sum may lead back to itself
        return None
    i, inner = setting.within(domain, member)
    found = integrable(inner, value_at(member, i))
    return found and rules.generalise(i, domain, found)


def family(setting: Setting, member: Term) -> Term:
    i = setting.prover.fresh(INT)
    return function(value_at(member, i), i)


def written(setting: Setting) -> list[Term]:
    """The integrands that are known to be integrable, and the bases of those that are powers."""
    found = list(map(integrand, visible(setting.goal.formulas[1:], "integrable")))
    for body in found:
        base = body.args[0] if body.op == "pow" else inside_abs(body)
        found += [base] if base is not None and moves(base) and base not in found else []
    return found


def _plainly(setting: Setting, body: Term) -> Attempts:
    goal = setting.goal.aiming(finite(body))
    yield known(goal) or setting.prover.recall(goal)
    if not moves(body):
        yield setting.prover.use("expectation_of_constant", body)
    elif goal.target in visible(goal.formulas[1:], "integrable"):
        yield linear(setting.prover, goal)
    for fact in (fact for fact in goal.facts if fact.conclusion.op == "integrable"):
        if by_monomial(other := integrand(fact.conclusion)) == by_monomial(body):
            yield _transferred(setting, body, other, fact)


def _by_parts(setting: Setting, body: Term) -> Attempts:
    match body.op, body.args:
        case "add", (a, b) if first := integrable(setting, a):
            arguments = [function(a), function(b), ONE, ONE]
            yield setting.by("expectation_linear", arguments, first, integrable(setting, b))
        case "mul", (a, b) if not moves(a):
            arguments = [function(b), function(b), a, ZERO]
            yield setting.by("expectation_linear", arguments, integrable(setting, b))
        case "mul", (a, b) if not moves(b):
            yield _like(setting, body, [(b, a)])
        case "if", (condition, a, b) if first := integrable(setting, a):
            functions = list(map(function, (condition, a, b)))
            yield setting.by("integrable_by_cases", functions, first, integrable(setting, b))
        case "inner", (u, v):
            yield from _of_inner(setting, u, v)
        case "sqrt", (square,):
            whole = integrable(setting, square)
            sign = whole and setting.surely(build("le", ZERO, square), Effort.SIDE)
            yield setting.by("integrable_root", [function(square)], whole, sign)
        case "exp", (exponent,) if independence.families(setting):
            yield exponential_of_sum(setting, exponent)
            for a, b, law in exponential_factors(setting, exponent):
                found, same = factored(setting, a, b), build("eq", body, build("mul", a, b))
                arguments = [function(body), function(build("mul", a, b))]
                yield setting.by(
                    "same_expectation", arguments, found, setting.surely(same, None, [law])
                )
        case (("sum" | "maximum" | "prod") as op, (Term("range") as domain, member)):
            members = family(setting, member)
            premises = [each_integrable(setting, domain, member)]
            if op == "prod":
                apart = build("independent", domain, members)
                premises.append(premises[0] and independence.independent(setting, apart))
            if op == "maximum":
                some = setting.plain.aiming(build("lt", *domain.args))
                premises.append(setting.prover.prove(some, Effort.GLANCE))
            name = {"sum": "expectation_of_sum", "prod": "independent_product"}.get(op)
            yield setting.by(name or "integrable_maximum", [members, *domain.args], *premises)


def _of_inner(setting: Setting, u: Term, v: Term) -> Attempts:
    if not moves(u) or not moves(v):
        random, fixed = (u, v) if moves(u) else (v, u)
        has_mean = integrable(setting, build("norm", random))
        yield setting.by("mean_inner", [function(random), fixed], has_mean)
    elif u is not v:
        yield factored_inner(setting, u, v)
        squares = (integrable(setting, build("inner", x, x)) for x in (u, v))
        yield setting.by("integrable_inner", [function(u), function(v)], *squares)


def factored_inner(setting: Setting, u: Term, v: Term) -> Theorem | None:
    """That ⟨u, v⟩ is integrable and its expectation factors, if the vectors are independent."""
    apart = independence.independent(setting, independence.pair(u, v))
    sizes_ = (apart and integrable(setting, build("norm", x)) for x in (u, v))
    return setting.by("independent_inner", [function(u), function(v)], apart, *sizes_)


def _by_size(setting: Setting, body: Term) -> Attempts:
    splits = [body.args, body.args[::-1]] if body.op == "mul" else []
    for small, rest in [(body, ONE), *splits]:
        if moves(small) and (bound := sizes.bound(setting, small)):
            arguments = function(small), function(rest), bound.conclusion.args[1]
            premises = sizes.everywhere(bound), integrable(setting, rest)
            found = setting.by("bounded_factor", arguments, *premises)
            yield found and _transferred(setting, body, build("mul", small, rest), found)


def _transferred(
    setting: Setting, body: Term, other: Term, theorem: Theorem, effort: Effort | None = None
) -> Theorem | None:
    """That the integrand is integrable, since it equals another that is."""
    if body is other:
        return theorem
    same = setting.surely(build("eq", body, other), effort)
    return setting.by("same_expectation", [function(body), function(other)], theorem, same)


def _like(
    setting: Setting, body: Term, pairs: Weighted, effort: Effort | None = None
) -> Theorem | None:
    """That the integrand is integrable, since it equals a combination of others."""
    if not all(integrable(setting, part) for _, part in pairs):
        return None
    total = poly.total(build("mul", weight, part) for weight, part in pairs)
    found = integrable(setting, total)
    return found and _transferred(setting, body, total, found, effort)


def _by_monomials(setting: Setting, body: Term) -> Attempts:
    pairs = [(weight, poly.monomial_term(m)) for m, weight in by_monomial(body).items()]
    if pairs != [(ONE, body)]:
        yield _like(setting, body, pairs)
    else:
        (monomial,) = by_monomial(body)
        yield from _by_elimination(setting, body)
        yield from _by_factors(setting, body, factors(monomial))
    yield from _by_domination(setting, body)


def _by_elimination(setting: Setting, body: Term) -> Attempts:
    """From an integrable combination whose other monomials are integrable."""
    for whole in written(setting):
        weights = {poly.monomial_term(m): weight for m, weight in by_monomial(whole).items()}
        if whole is not body and (own := weights.pop(body, None)):
            others = [(build("neg", weight), part) for part, weight in weights.items()]
            pairs = [(build("div", weight, own), part) for weight, part in [(ONE, whole), *others]]
            yield _like(setting, body, pairs, None if own.op == "number" else Effort.SIDE)


def _by_factors(setting: Setting, body: Term, parts: list[Term]) -> Attempts:
    if len(parts) < 2:
        return
    small = [part for part in parts if sizes.bound(setting, part)]
    if 0 < len(small) < len(parts):
        grouped = build("mul", product(small), product(p for p in parts if p not in small))
        for found in _by_size(setting, grouped):
            yield found and _transferred(setting, body, grouped, found)
    for groups in independence.separated(setting, parts):
        a, b = map(product, groups)
        found = factored(setting, a, b)
        yield found and _transferred(setting, body, build("mul", a, b), found)
    for total in [part for part in parts if is_range_sum(part)][:1]:
        spread = distributed(setting, parts, total)
        found = integrable(setting, spread)
        yield found and _transferred(setting, body, spread, found, Effort.SIDE)
    if len(parts) <= 4:
        for chosen in itertools.combinations(range(len(parts)), len(parts) // 2):
            a = product(parts[i] for i in chosen)
            b = product(part for i, part in enumerate(parts) if i not in chosen)
            squares = [build("pow", half, number(2)) for half in (a, b)]
            if a is not b and len(parts) % 2 == 0 and all(integrable(setting, s) for s in squares):
                premises = (integrable(setting, square) for square in squares)
                found = setting.by("integrable_product", [function(a), function(b)], *premises)
                yield found and _transferred(setting, body, build("mul", a, b), found)


def distributed(setting: Setting, parts: list[Term], total: Term) -> Term:
    """A product, one of whose factors is this sum, as a sum."""
    others = list(parts)
    others.remove(total)
    i = setting.prover.fresh(INT)
    summand = build("mul", product(others), value_at(total.args[1], i))
    return build("sum", total.args[0], over(i, summand))


def factored(setting: Setting, a: Term, b: Term) -> Theorem | None:
    """That a·b is integrable and its expectation factors, if they are independent."""
    if not integrable(setting, a) or not integrable(setting, b):
        return None
    apart = independence.independent(setting, independence.pair(a, b))
    premises = apart, integrable(setting, a), integrable(setting, b)
    return setting.by("expectation_of_product", [function(a), function(b)], *premises)


def exponential_factors(setting: Setting, exponent: Term) -> Iterator[tuple[Term, Term, Theorem]]:
    """Two exponentials that may be independent, and the law that makes this one their product."""
    weights = {poly.monomial_term(m): weight for m, weight in by_monomial(exponent).items()}
    for group in independence.separated(setting, list(filter(moves, weights))):
        second = combination([(weights[part], part) for part in group[1]])
        first = poly.tidy(build("sub", exponent, second))
        yield (
            build("exp", first),
            build("exp", second),
            setting.prover.use("exp_add", first, second),
        )


def exponential_of_sum(setting: Setting, exponent: Term) -> Theorem | None:
    """That exp of an independent sum is integrable, and that its expectation is a product."""
    if (gathered := as_one_sum(exponent)) is None:
        return None
    domain, summand, remainder = gathered
    members, i = family(setting, summand), setting.prover.fresh(INT)
    apart = independence.independent(setting, build("independent", domain, members))
    each = apart and each_integrable(setting, domain, over(i, build("exp", value_at(summand, i))))
    same = build("eq", exponent, build("add", remainder, build("sum", domain, summand)))
    arguments = [function(exponent), members, remainder, *domain.args]
    premises = apart, each, each and setting.surely(same, Effort.SIDE)
    return setting.by("exponential_moment_of_sum", arguments, *premises)


def _leaves(body: Term) -> set[Term]:
    return {t for t in subterms(body) if t.op == "apply" and moves(t) and t.sort is not BOOL}


def _by_domination(setting: Setting, body: Term) -> Attempts:
    """By one or two that are written, or that stand above or below it almost surely."""
    own = _leaves(body)
    linked = own.union(*(found for f in setting.sure if (found := _leaves(f.conclusion)) & own))
    near = [g for g in written(setting) if g is not body and _leaves(g) & linked]
    if not near or any(is_range_sum(t) and moves(t) for t in (body, *body.args)):
        return
    groups = [[g] for g in near] + [list(two) for two in itertools.combinations(near, 2)]
    size = build("abs", body)
    everything = poly.total([body, *near])
    points = list(points_of(setting.at_outcome(build("le", ZERO, everything))))
    if not setting.sure:  # a multiple too large is seen only far out
        points += [{u: v * (50 if moves(u) else 1) for u, v in p.items()} for p in points]
    for group in groups:
        above = poly.total([ONE, *(build("abs", g) for g in group)])
        plausible = samples.never_negative(on_a_line(build("sub", above, size)), points)
        if plausible and all(integrable(setting, g) for g in group):
            effort = Effort.SIDE if is_polynomial(everything) else Effort.STEP
            powers = (g for g in group if g.op == "pow" and not is_natural(g.args[1]))
            laws = [setting.prover.use("below_one_plus_power", *power.args) for power in powers]
            below = setting.surely(build("le", size, above), effort, laws)
            arguments = function(body), function(above)
            yield setting.by("integrable_below", arguments, integrable(setting, above), below)
            return


def is_polynomial(term: Term) -> bool:
    return not any(
        moves(t) and (t.op in ("exp", "log") or (t.op == "pow" and not is_natural(t.args[1])))
        for t in subterms(term)
    )
