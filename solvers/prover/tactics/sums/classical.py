"""Match a goal about sums against Cauchy–Schwarz, Jensen's tangent, AM–GM and 1 + x <= exp(x)."""

import itertools
from collections.abc import Iterator, Sequence

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.derivative import NotDifferentiable
from certificates.language.normal import build, normal, value_at
from certificates.language.signature import SortError
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ONE, Term, abstract, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import index_for, over, replaced, sums_in, visible
from solvers.prover.tactics.logic import primitives, triggers
from solvers.prover.tactics.logic.closing import SMALL, linear, nonlinear
from solvers.prover.tactics.logic.deduction import Attack, apply, apply_by, obtain
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.sums import termwise
from solvers.prover.tactics.sums.linearity import normal_forms


def _cauchy_schwarz(
    prover: Prover, goal: Goal, domain: Term
) -> Iterator[tuple[Theorem | None, str]]:
    """Among the sums as they are written, and then among those that they multiply out to."""
    written = sums_in(goal.formulas)
    yield from _among(prover, goal, domain, written)
    forms = {f.conclusion.args[0]: f.conclusion.args[1] for f in normal_forms(prover, written)}
    plain = sums_in(forms.get(whole, whole) for whole in written)
    if len(plain) > 2 and not set(plain) <= set(written):
        yield from _among(prover, goal, domain, plain)


def _among(
    prover: Prover, goal: Goal, domain: Term, sums: Sequence[Term]
) -> Iterator[tuple[Theorem | None, str]]:
    i = index_for(*goal.formulas)
    summands = [s.args[1] for s in sums if s.args[0] is domain]
    summands = list(dict.fromkeys([*prover.first(4, summands, "summands"), over(i, ONE)]))
    points = samples.sample(Goal(poly.total(value_at(f, i) for f in summands)))
    points = [{u: abs(v) for u, v in point.items()} for point in points]
    terms = [value_at(summand, i) for summand in summands]
    for f, g, h in _triples(terms):
        gap = build("sub", build("mul", f, g), build("pow", h, number(2)))
        if h is build("sqrt", build("mul", f, g)) or samples.never_negative(gap, points):
            functions = (over(i, term) for term in (f, g, h))
            lemma = prover.use("cauchy_schwarz_termwise", *functions, *domain.args)
            yield apply(prover, lemma, goal, Effort.SIDE), "Cauchy–Schwarz"


def _triples(terms: Sequence[Term]) -> Iterator[tuple[Term, Term, Term]]:
    """Each f, g and h for which h² <= f·g may hold. Last come those with a sum not written."""
    for f, g in itertools.combinations(terms, 2):
        yield from ((f, g, h) for h in terms if h not in (f, g))
    yield from ((h.args[0], ONE, h) for h in terms if h.op == "sqrt" and h.args[0] not in terms)
    for f, h, a, b in itertools.permutations(terms, 4):
        if f.op == "pow" and terms.index(a) < terms.index(b) and ONE not in (h, a, b):
            yield f, build("mul", number(2), build("add", a, b)), h


def _termwise_bound(
    prover: Prover, goal: Goal, term: Term, line: Term, attack: Attack
) -> Iterator[Theorem | None]:
    """The sum, compared one way or the other with the sum of `line`."""
    domain, function = term.args
    i = index_for(term, line)
    gap = over(i, build("sub", value_at(function, i), value_at(line, i)))
    taken = termwise.term_signs(goal, domain, gap)
    if taken and taken - {0} in ({1}, {-1}):
        sides = (line, function) if 1 in taken else (function, line)
        yield apply_by(prover, prover.use("sum_monotone", *sides, *domain.args), goal, attack)


def _tangents(
    prover: Prover, goal: Goal, domain: Term, attack: Attack
) -> Iterator[tuple[Theorem | None, str]]:
    """Jensen's inequality: bound w·F(x) by w times the tangent of F at the weighted mean of x."""
    i, x = index_for(*goal.formulas), prover.fresh(REAL)
    bodies = {s: value_at(s.args[1], i) for s in sums_in(goal.formulas) if s.args[0] is domain}
    totals = {ONE: build("sub", domain.args[1], domain.args[0])} | {b: s for s, b in bodies.items()}
    for fact in goal.formulas[1:]:
        if fact.op == "eq" and fact.args[0] in bodies:
            totals[bodies[fact.args[0]]] = fact.args[1]
    for term in (s for s in sums_in([goal.target]) if s in bodies):
        numbers = [u for u in samples.unknowns([bodies[term]]) if u.sort in (INT, REAL)]
        entries = [u for u in numbers if i in u.free and u is not i]
        for entry, weight in itertools.product(entries, totals):
            weighted = poly.expand(build("mul", weight, entry))
            whole = next((t for b, t in totals.items() if poly.expand(b) == weighted), None)
            if whole is None or poly.expand(bodies[term]) == weighted:
                continue
            mean = build("div", whole, totals[weight])
            try:
                curve = normal(abstract([x], replaced(bodies[term], entry, x)))
                rise = build("mul", build("derivative", curve, mean), build("sub", entry, mean))
            except (NotDifferentiable, SortError):  # an entry that is an index has no tangent
                continue
            line = over(i, build("add", value_at(curve, mean), rise))
            for found in _termwise_bound(prover, goal, term, line, attack):
                yield found, f"Jensen's inequality, by the tangent at {mean}"


def _products(prover: Prover, goal: Goal) -> Iterator[tuple[Theorem | None, str]]:
    for term in prover.first(2, visible([goal.target], "prod"), "products"):
        for name, how in (
            ("prod_below_exp", "1 + x <= exp(x), factor by factor"),
            ("log_of_prod", "logarithms, factor by factor"),
            ("geometric_below_arithmetic", "the inequality of the means"),
        ):
            lemma = prover.use(name, term.args[1], *term.args[0].args)
            yield apply(prover, lemma, goal, Effort.SIDE), how


def _single_terms(prover: Prover, goal: Goal) -> Iterator[tuple[Theorem | None, str]]:
    """A sum of terms that are not negative is at least the one that the goal singles out."""
    extremes = primitives.extremes(prover, [goal.target])
    attained = (apply(prover, fact, goal, Effort.GLANCE) for fact in extremes)
    chosen = [pair for fact in attained if fact and (pair := obtain(prover, fact))]
    indices = [read.args[-1] for read in visible([goal.target], "read")] + [i for i, _ in chosen]
    goal = goal.knowing(*(fact for _, fact in chosen))
    pairs = itertools.product(sums_in([goal.target]), [i for i in indices if i.sort is INT])
    for term, i in prover.first(6, pairs, "single terms of sums"):
        lemma = prover.use("term_below_sum", term.args[1], i, *term.args[0].args)
        found = apply(prover, lemma, goal, Effort.SIDE)
        yield found and rules.join(found, *(fact for _, fact in chosen)), "keep one term of the sum"


def _midpoints(goal: Goal, given: Sequence[Term]) -> Iterator[Term]:
    """The centre of each interval in which the hypotheses keep the entries of a sequence."""
    i = index_for(*goal.formulas)
    for fact in (f for f in given if f.op == "all" and f.args[0].op == "range"):
        match value_at(fact.args[1], i):
            case Term("and", (Term("le", (low, entry)), Term("le", (same, high)))):
                if entry is same and i not in low.free | high.free:
                    yield build("div", build("add", low, high), number(2))


def _with_constraints(prover: Prover, goal: Goal, given: Sequence[Term]) -> Theorem | None:
    """Compare term by term after adding the hypotheses about sums to one side or the other."""
    comparison = poly.positive_form(goal.target)
    if comparison is None:
        return None
    facts = [c for f in given if (c := poly.positive_form(f)) and sums_in([c])]
    facts = prover.first(2, facts, "constraints on sums")
    # Weights that add up to 1 can carry the part of the target that is outside every sum.
    slack = poly.expand(poly.slack(comparison))
    outside = poly.as_term({m: c for m, c in slack.items() if not sums_in(dict(m))})
    for scale in dict.fromkeys([ONE, *[outside] * bool(outside.free), *_midpoints(goal, given)]):
        for weights in filter(any, itertools.product((1, -1, 0), repeat=len(facts))):
            added = (
                poly.product([number(weight), scale, poly.slack(fact)])
                for weight, fact in zip(weights, facts, strict=True)
            )
            shifted = build(comparison.op, poly.total(added), poly.slack(comparison))
            enough = goal.knowing(rules.assume(shifted))
            link = linear(prover, enough) or nonlinear(prover, enough, SMALL)
            if link and (found := termwise.termwise(prover, goal.aiming(shifted), Effort.STEP)):
                return linear(prover, goal.knowing(rules.discharge(shifted, link), found))
    return None


def by_classical_inequality(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """`attack` is how a bound on one term is tried."""
    domains = [t.args[0] for t in visible([goal.target], "sum", "prod") if t.args[0].op == "range"]
    if not domains:
        return None
    instances = (f for f in with_instances(goal).facts if f.conclusion.op == "eq")
    goal = goal.knowing(*(f for f in instances if f not in goal.facts and sums_in([f.conclusion])))
    given = goal.formulas[1:]
    goal = goal.knowing(*termwise.signs(prover, goal))
    matches = itertools.chain(
        _cauchy_schwarz(prover, goal, domains[0]),
        _products(prover, goal),
        _single_terms(prover, goal),
        _tangents(prover, goal, domains[0], attack),
    )
    for fact, how in matches:
        if fact is not None:
            closing = goal.knowing(fact)
            closing = closing.knowing(*normal_forms(prover, closing.formulas))
            informed = triggers.with_lemmas(prover, closing, rounds=2, wide=True)
            if found := (
                linear(prover, informed)
                or nonlinear(prover, closing, 100_000)
                or nonlinear(prover, informed, 100_000)
            ):
                return prover.remark(found, how)
    return _with_constraints(prover, goal, given)
