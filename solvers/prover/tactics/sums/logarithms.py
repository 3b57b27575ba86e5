"""Turn a bound on a product of positive factors into one on a sum."""

from functools import partial

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import over, visible
from solvers.prover.tactics.algebra.inference import Stuck, need, rewritten, within
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.logic.deduction import apply

_SECONDS = 2.5


def _exponent(region: Region, product: Term, is_exact: bool) -> tuple[Term, Theorem]:
    """A sum whose exp is the product, or else is at least the product, and that it is."""
    (domain, function), i = product.args, region.prover.fresh(INT)
    factor = value_at(function, i)
    summand = build("log", factor) if is_exact else poly.tidy(build("sub", factor, ONE))
    name = "log_of_prod" if is_exact else "prod_below_exp"
    lemma = region.prover.use(name, function, *domain.args)
    fact = need(apply(region.prover, lemma, region.goal, Effort.SIDE))
    total, relation = build("sum", domain, over(i, summand)), "eq" if is_exact else "le"
    theirs = over(i, summand if is_exact else build("sub", factor, ONE))
    same = region.prover.use("sum_equal", theirs, total.args[1], *domain.args)
    same = need(apply(region.prover, same, region.goal, Effort.GLANCE))
    return total, region.close(build(relation, product, build("exp", total)), fact, same)


def _under_log(region: Region, comparison: Term, product: Term) -> Theorem:
    total, fact = _exponent(region, product, is_exact=True)
    log = build("log", product)
    same = region.close(build("eq", log, total), fact, region.by("log_exp", total))
    gap, equal = rewritten(poly.slack(comparison), log, total, same)
    goal = region.goal.aiming(build(comparison.op, ZERO, gap))
    return region.close(region.goal.target, equal, need(region.prover.prove(goal, Effort.STEP)))


def _by_logs(region: Region, comparison: Term, product: Term, is_exact: bool) -> Theorem:
    relation = comparison.op
    if product not in comparison.args or relation == "eq":
        raise Stuck
    way = 1 if product is comparison.args[1] else -1
    if way > 0 and not is_exact:
        raise Stuck
    bound = comparison.args[way < 0]
    total, fact = _exponent(region, product, is_exact)
    log = bound.args[0] if bound.op == "exp" else build("log", bound)
    link = region.by("exp_increasing", total, log)
    back = [] if bound.op == "exp" else [region.by("exp_log", bound)]
    goal = region.goal.aiming(build(relation, *(log, total)[::way]))
    found = need(region.prover.prove(goal, Effort.STEP))
    return region.close(region.goal.target, found, fact, link, *back)


def by_logarithms(prover: Prover, goal: Goal) -> Theorem | None:
    comparison, region = poly.positive_form(goal.target), Region(prover, goal)
    products = [p for p in visible([goal.target], "prod") if p.args[0].op == "range"]
    if comparison is None or len(products) != 1:
        return None
    if build("log", products[0]) in visible([comparison], "log"):
        moves = [partial(_under_log, region, comparison, products[0])]
    else:
        moves = [partial(_by_logs, region, comparison, products[0], e) for e in (False, True)]
    found = next(filter(None, (within(prover, _SECONDS, move) for move in moves)), None)
    return prover.remark(found, "take the logarithm of the product")
