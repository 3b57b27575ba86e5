"""Write an expectation in terms of simpler ones, by linearity and by independence."""

import itertools
from collections.abc import Iterable, Iterator

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal, value_at
from certificates.language.sorts import INT, VECTOR
from certificates.language.terms import FALSE, ONE, TRUE, Term, number, rewrite, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import over, replaced, visible
from solvers.prover.tactics.logic.deduction import detach
from solvers.prover.tactics.logic.substitution import substituted
from solvers.prover.tactics.probability import independence
from solvers.prover.tactics.probability.averaging import equated
from solvers.prover.tactics.probability.integrability import (
    Attempts,
    distributed,
    each_integrable,
    exponential_factors,
    exponential_of_sum,
    factored,
    factored_inner,
    family,
    integrable,
)
from solvers.prover.tactics.probability.integrands import (
    by_monomial,
    expectation,
    factors,
    function,
    integrand,
    is_average,
    is_range_sum,
    moves,
    product,
)
from solvers.prover.tactics.probability.setting import Setting, marked

_MOST_FORMS = 60


def _equation(setting: Setting, average: Term, value: Term, *facts: Theorem | None) -> Attempts:
    if all(facts):
        yield setting.algebra(build("eq", average, value), list(filter(None, facts)))


def _by_linearity(setting: Setting, average: Term) -> Attempts:
    body = integrand(average)
    if not moves(body):
        law = setting.prover.use("expectation_of_constant", body)
        yield from _equation(setting, average, body, law)
        return
    groups = by_monomial(body).items()
    pairs = [(weight, expectation(poly.monomial_term(m)) if m else ONE) for m, weight in groups]
    if pairs != [(ONE, average)]:
        yield equated(setting, average, pairs, None)
        if body.op == "mul" and all(map(moves, body.args)) and independence.families(setting):
            yield from _of_product(setting, average, body.args[0], body.args[1])
        return
    ((monomial, _),) = groups
    parts = factors(monomial)
    if len(parts) == 1:
        yield from _of_one_factor(setting, average, body)
    for group in independence.separated(setting, parts):
        a, b = map(product, group)
        yield from _of_product(setting, average, a, b)
    if independence.families(setting) or _is_about_pairs(setting):
        yield from _off_the_diagonal(setting, average)
    totals = [part for part in parts if is_range_sum(part)]
    if len(parts) == len(totals) == 2 and totals[0].args[0] is totals[1].args[0]:
        yield from _of_two_sums(setting, average, *totals)
    if totals:
        domain, summand = distributed(setting, parts, totals[0]).args
        i = setting.prover.fresh(INT)
        value = build("sum", domain, over(i, expectation(value_at(summand, i))))
        yield equated(setting, average, [(ONE, value)], Effort.SIDE)


def _is_about_pairs(setting: Setting) -> bool:
    """Whether a hypothesis gives an expectation for each two indices."""
    general = (f.args[1].args[0] for f in setting.goal.formulas[1:] if f.op == "all")
    return any(f.op == "all" and any(t.op == "expect" for t in subterms(f)) for f in general)


def _off_the_diagonal(setting: Setting, average: Term) -> Attempts:
    """In a double sum, a product of two members factors unless they are the same one."""
    indices = [i for i in setting.bound if i in average.free]
    if len(indices) != 2:
        return
    i, j = indices
    same, diagonal = build("eq", j, i), replaced(average, j, i)
    apart = Setting(setting.prover, setting.goal.knowing(rules.assume(build("not", same))))
    apart = apart.at(average)
    equations = at_index(apart, average)
    value = rewritten(average, equations)
    off = apart.algebra(build("eq", average, value), equations) if equations else None
    if off and (
        on := substituted(setting.prover, rules.join(), build("eq", average, diagonal), j, i)
    ):
        cases = rules.discharge(same, on), rules.discharge(build("not", same), off)
        yield from _equation(setting, average, build("if", same, diagonal, value), *cases)


def _of_product(setting: Setting, average: Term, a: Term, b: Term, *laws: Theorem) -> Attempts:
    if law := factored(setting, a, b):
        whole = expectation(build("mul", a, b))
        same = (
            equated(setting, average, [(ONE, whole)], None, laws) if whole is not average else law
        )
        value = build("mul", expectation(a), expectation(b))
        yield from _equation(setting, average, value, law, same)


def _of_one_factor(setting: Setting, average: Term, body: Term) -> Attempts:
    match body.op, body.args:
        case "prod", (Term("range") as domain, member):
            members = family(setting, member)
            apart = independence.independent(setting, build("independent", domain, members))
            premises = apart, apart and each_integrable(setting, domain, member)
            law = setting.by("independent_product", [members, *domain.args], *premises)
            yield law and rules.split(law)[-1]
        case "exp", (exponent,) if independence.families(setting):
            law = exponential_of_sum(setting, exponent)
            yield law and rules.split(law)[-1]
            for a, b, split in exponential_factors(setting, exponent):
                yield from _of_product(setting, average, a, b, split)
        case "if", (event, *_) if poly.is_indicator(body) and independence.families(setting):
            yield from _of_all_events(setting, average, event)
        case "inner", (u, v) if moves(u) and moves(v) and u is not v:
            law = factored_inner(setting, u, v)
            yield law and rules.split(law)[-1]
        case "inner", sides if not all(map(moves, sides)):
            random, fixed = sorted(sides, key=moves, reverse=True)
            has_mean = integrable(setting, build("norm", random))
            law = setting.by("mean_inner", [function(random), fixed], has_mean)
            mean = build("mean", average.args[0], function(random))
            yield from _equation(setting, average, build("inner", mean, fixed), law)


def _of_all_events(setting: Setting, average: Term, event: Term) -> Attempts:
    """An event that holds just if each of some independent ones does, as `max(...) <= t` does."""
    for binder in [b for b in visible([event], "all", "maximum") if b.args[0].op == "range"][:1]:
        i, domain = setting.prover.fresh(INT), binder.args[0]
        each = replaced(event, binder, value_at(binder.args[1], i))
        for whole, part in (event, each), (build("not", event), build("not", each)):
            lemma = setting.prover.use(
                "all_independent_events", function(whole), function(part, i), *domain.args
            )
            if law := setting.applied(lemma):
                chance, value = law.conclusion.args
                if chance is average:
                    yield law
                else:
                    opposite = equated(setting, average, [(ONE, ONE), (number(-1), chance)], None)
                    yield from _equation(setting, average, build("sub", ONE, value), law, opposite)


def _of_two_sums(setting: Setting, average: Term, first: Term, second: Term) -> Attempts:
    """Only the diagonal counts, if the terms at different indices are uncorrelated."""
    (domain, f), g = first.args, second.args[1]
    j, outer = setting.within(domain, f, g)
    earlier = build("range", domain.args[0], j)
    i, inner = outer.within(earlier, f, g)
    inner = inner.at(*(value_at(h, k) for h in (f, g) for k in (i, j)))
    crossed = []
    for p, q in (i, j), (j, i):
        a, b = value_at(f, p), value_at(g, q)
        both = build("mul", a, b)
        formula = build("eq", expectation(both), build("mul", expectation(a), expectation(b)))
        related = [formula, *(fact for fact in inner.plain.formulas[1:] if {i, j} <= fact.free)]
        goal = inner.plain.aiming(formula).knowing(*forms(inner, related))
        crossed += [integrable(inner, both), inner.algebra(formula, goal.facts)]
        if not all(crossed):
            return
    a, b = value_at(f, j), value_at(g, j)
    own = [integrable(outer, part) for part in (a, b, build("mul", a, b))]
    if all(own):
        before = rules.generalise(i, earlier, rules.join(*filter(None, crossed)))
        each = [rules.generalise(j, domain, t) for t in (rules.join(*filter(None, own)), before)]
        arguments = [family(setting, f), family(setting, g), *domain.args]
        if law := setting.by("product_of_sums", arguments, *each):
            whole, value = (equation := rules.split(law)[-1]).conclusion.args
            same = equation if whole is average else equated(setting, average, [(ONE, whole)], None)
            yield from _equation(setting, average, value, equation, same)


def at_index(setting: Setting, term: Term) -> list[Theorem]:
    """The term's forms, and the values that are given for the expectations in them.

    Under a sum these are put in, for the sum of a mean says nothing of the sum of its squares.
    """
    equations = forms(setting, [term])
    left = visible([rewritten(term, equations)], "expect")
    for fact in setting.goal.facts:
        match fact.conclusion:
            case Term("eq", (mean, value)) if mean in left and not visible([value], "expect"):
                equations.append(fact)
    return equations


def _term_by_term(setting: Setting, total: Term) -> Attempts:
    domain, summand = total.args
    i, inner = setting.within(domain, summand)
    term = value_at(summand, i)
    equations = at_index(inner, term)
    value = rewritten(term, equations)
    if value is not term and (same := inner.algebra(build("eq", term, value), equations)):
        arguments = [summand, over(i, value), *domain.args]
        law = setting.by("sum_equal", arguments, rules.generalise(i, domain, same))
        for other in setting.bound[-1:] if law else ():
            if (diagonal := build("eq", i, other)) in visible([value], "eq"):
                on, off = (replaced(value, diagonal, holds) for holds in (TRUE, FALSE))
                extra = replaced(build("sub", on, off), i, other)
                parted = build("add", build("sum", domain, over(i, off)), extra)
                cut = build("eq", build("sum", domain, over(i, value)), parted)
                found = setting.prover.prove(marked(setting.plain.aiming(cut)), Effort.SIDE)
                yield from _equation(setting, total, parted, law, found)
        yield law


def _form(setting: Setting, average: Term) -> Theorem | None:
    if average not in setting.forms:
        way = {"expect": _by_linearity, "sum": _term_by_term, "inner": _along_mean}[average.op]
        found = (t for t in way(setting, average) if t and t.conclusion.args[:1] == (average,))
        setting.forms[average] = next(found, None)
    return setting.forms[average]


def _along_mean(setting: Setting, product: Term) -> Attempts:
    """An inner product with a mean that is given, or with the mean of a combination."""
    for mean, other in (
        pair for pair in (product.args, product.args[::-1]) if pair[0].op == "mean"
    ):
        for fact in setting.goal.facts:
            if fact.conclusion.op == "all" and fact.conclusion.args[0].data is VECTOR:
                along = rules.instance(fact.conclusion.args[0], fact.conclusion.args[1], other)
                given = detach(along, setting.goal)
                sides = given.conclusion.args if given.conclusion.op == "eq" else ()
                for own, value in itertools.permutations(sides, 2):
                    if own is product and len(_means(value)) < len(_means(product)) + (
                        mean is other
                    ):
                        yield from _equation(setting, product, value, given)
        if (vector := integrand(mean)).op in ("plus", "scale", "total", "act"):
            has_mean = integrable(setting, build("norm", vector))
            law = setting.by("mean_inner", [mean.args[1], other], has_mean)
            yield from _equation(setting, product, expectation(build("inner", vector, other)), law)


def _means(term: Term) -> list[Term]:
    return visible([term], "mean")


def _expandable(terms: Iterable[Term]) -> Iterator[Term]:
    for term in visible(terms, "expect", "sum", "inner", under_binders=True):
        has_mean = term.op == "inner" and any(side.op == "mean" for side in term.args)
        if (is_average(term) or has_mean) and not moves(term):
            yield term


def forms(setting: Setting, terms: Iterable[Term]) -> list[Theorem]:
    """An equation for each average in the terms that can be simplified, and for those it brings."""
    found, queue = list[Theorem](), list(_expandable(terms))
    for average in queue:
        if len(found) == _MOST_FORMS:
            setting.prover.cut["expectations to expand"] += 1
        elif form := _form(setting, average):
            found.append(form)
            queue += [t for t in _expandable([form.conclusion]) if t not in queue]
    return found


def rewritten(term: Term, equations: Iterable[Theorem]) -> Term:
    """The term with each equation's left side replaced by its right, outside every integrand."""
    values = {e.conclusion.args[0]: e.conclusion.args[1] for e in equations}

    def leaf(part: Term, _: int) -> Term | None:
        if part in values:
            value = values.pop(part)  # so that equations in a circle end
            values[part] = result = normal(rewrite(value, leaf))
            return result
        return part if part.op == "lambda" else None

    return normal(rewrite(term, leaf))
