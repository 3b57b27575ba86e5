"""Equations between sums: rewrite each term by what holds at its index, and exchange two sums."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal, value_at
from certificates.language.sorts import INT
from certificates.language.terms import FALSE, TRUE, ZERO, Term, abstract, rewrite, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import index_for, over, replaced, sums_in, visible
from solvers.prover.tactics.logic.closing import identity
from solvers.prover.tactics.logic.deduction import detach
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.order.multiplying import by_expansion
from solvers.prover.tactics.order.signs import of_multiple
from solvers.prover.tactics.sums.linearity import normal_form

_MOST_SUMS = 40


def _folds(formulas: Iterable[Term]) -> list[Term]:
    return [term for term in visible(formulas, "sum", "prod") if term.args[0].op == "range"]


def _outside_binders(term: Term, values: Mapping[Term, Term]) -> Term:
    def leaf(part: Term, _: int) -> Term | None:
        return values.get(part) or (part if part.op in ("lambda", "counter") else None)

    return normal(rewrite(term, leaf))


def _replacement(formula: Term) -> tuple[Term, Term]:
    """What a fact lets one write in place of what."""
    match formula:
        case Term("eq", (a, b)) if poly.positive_form(formula) and a.args and a not in subterms(b):
            return a, b
        case Term("not", (inner,)):
            return inner, FALSE
    return formula, TRUE


def fold_equation(prover: Prover, fold: Term, i: Term, same: Theorem) -> Theorem:
    """The equation of two sums or products, from that of their terms at the index i."""
    domain, function = fold.args
    lemma = prover.use(f"{fold.op}_equal", function, over(i, same.conclusion.args[1]), *domain.args)
    return detach(lemma, Goal(TRUE).knowing(rules.generalise(i, domain, same)))


def simplified(prover: Prover, goal: Goal, fold: Term) -> Theorem | None:
    """The sum or product with its term rewritten by the equations and conditions known of it."""
    domain, function = fold.args
    i = goal.aiming(build("eq", fold, ZERO)).unused_variable(INT)
    body = value_at(function, i)
    inside = goal.knowing(rules.assume(build("member", i, domain))).naming(i)
    parts = set(subterms(body))
    near = with_instances(inside.aiming(build("eq", body, ZERO)))
    facts = [f for f in near.facts if i in f.conclusion.free]
    facts = [f for f in facts if _replacement(f.conclusion)[0] in parts]
    if not facts:
        facts = list(filter(None, (simplified(prover, inside, f) for f in _folds([body]))))
    after = _outside_binders(body, dict(_replacement(fact.conclusion) for fact in facts))
    same = None if after is body else by_expansion(prover, build("eq", body, after), facts)
    found = same and fold_equation(prover, fold, i, same)
    return found if found and found.conclusion.op == "eq" else None


def exchanged(prover: Prover, whole: Term) -> Theorem | None:
    """A nested sum with its outermost index taken last."""
    domain, function = whole.args
    i = index_for(whole)
    body, j = value_at(function, i), index_for(whole, i)
    inner = next((s for s in sums_in([body]) if i in s.free and i not in s.args[0].free), None)
    if inner is None or not all((inner, 1) in monomial for monomial in poly.expand(body)):
        return None
    entry = replaced(body, inner, value_at(inner.args[1], j))
    lemma = prover.use("sum_exchange", abstract([i, j], entry), *domain.args, *inner.args[0].args)
    if lemma.conclusion.op != "eq":
        return None
    nested, after = lemma.conclusion.args
    facts = [lemma, *filter(None, (normal_form(prover, term) for term in (whole, nested)))]
    last = build("sum", domain, over(i, entry))
    if last.op == "sum" and (deeper := exchanged(prover, last)):
        facts.append(fold_equation(prover, after, j, deeper))
        after = facts[-1].conclusion.args[1]
    return identity(prover, build("eq", whole, after), facts)


def _equations(prover: Prover, goal: Goal, fold: Term) -> Iterator[Theorem | None]:
    if any(formula.op == "all" for formula in goal.formulas):
        yield simplified(prover, goal, fold)
    if fold.op == "sum":
        yield normal_form(prover, fold) or exchanged(prover, fold)


def rewritings(prover: Prover, goal: Goal, formulas: Iterable[Term]) -> list[Theorem]:
    """Equations for the sums and products of these formulas, and for those that they bring in."""
    found, queue = list[Theorem](), _folds(formulas) if "sum_exchange" in prover.library else []
    for fold in queue:
        for equation in filter(None, _equations(prover, goal, fold)):
            found.append(equation)
            fresh = (other for other in _folds([equation.conclusion]) if other not in queue)
            queue += prover.first(max(0, _MOST_SUMS - len(queue)), fresh, "sums to rewrite")
    return found


def weighted(prover: Prover, target: Term, equations: Sequence[Theorem]) -> list[Theorem]:
    """The equations times what the target multiplies its sums by, as linear arithmetic cannot."""
    comparison = poly.positive_form(target)
    monomials = poly.expand(poly.slack(comparison)) if comparison else {}
    rests = (tuple(p for p in m if p[0].op != "sum") for m in monomials if sums_in(dict(m)))
    weights = prover.first(
        2, map(poly.monomial_term, filter(None, dict.fromkeys(rests))), "weights"
    )
    slacks = [poly.slack(e.conclusion) for e in equations if e.conclusion.op == "eq"]
    return [of_multiple(slack, weight) for weight in weights for slack in slacks]
