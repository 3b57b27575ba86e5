"""A step that changes only what is inside a sum, an extremum or a product: argue there."""

from collections.abc import Callable, Iterator

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.terms import ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import index_for, over, replaced, sums_in, visible
from solvers.prover.tactics.logic.closing import identity
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.sums.linearity import normal_forms


def by_matching_terms(prover: Prover, goal: Goal) -> Theorem | None:
    """Compare a·F with b·G through their terms, for two extrema or double sums over one range."""
    comparison = poly.positive_form(goal.target)
    slack = poly.expand(poly.slack(comparison)) if comparison and comparison.op != "lt" else {}
    folds = visible([poly.as_term(slack)], "sum", "maximum", "minimum")
    if not comparison or len({(fold.op, fold.args[0]) for fold in folds}) != 1 or len(folds) != 2:
        return None
    i, terms = index_for(goal.target), []
    for fold in folds:
        weight, rest = poly.apart(slack, fold)
        terms.append(build("mul", weight, value_at(fold.args[1], i)))
        slack = poly.expand(rest)
    gap = poly.total(terms)
    if (
        slack
        or set(folds) & set(visible([gap], fold.op))
        or (fold.op == "sum" and not sums_in([gap]))
    ):
        return None
    everywhere = build("all", fold.args[0], over(i, build(comparison.op, ZERO, gap)))
    termwise = prover.prove(goal.aiming(everywhere), Effort.STEP)
    found = termwise and prover.prove(goal.knowing(termwise), Effort.SIDE)
    return prover.remark(found, "compare the two sides term by term")


def _as_exponentials(prover: Prover, goal: Goal) -> Iterator[Theorem | None]:
    for whole in visible([goal.target], "prod"):
        (domain, function), i = whole.args, index_for(whole)
        if (factor := value_at(function, i)).op == "exp":
            lemma = prover.use("prod_of_exponentials", over(i, factor.args[0]), *domain.args)
        elif build("log", whole) in visible([goal.target], "log") or visible([factor], "exp"):
            lemma = prover.use("log_of_prod", function, *domain.args)
        else:
            continue
        yield (found := apply(prover, lemma, goal, Effort.SIDE))
        if found and found.conclusion.op == "eq" and found.conclusion.args[1].op == "exp":
            yield prover.use("log_exp", *found.conclusion.args[1].args)


def _rewritten(target: Term, equations: list[Theorem]) -> Term:
    for equation in equations:
        target = replaced(target, *equation.conclusion.args)
    return target


def by_exponential_form(
    prover: Prover, goal: Goal, attack: Callable[[Prover, Goal], Theorem | None]
) -> Theorem | None:
    """Write a product of exponentials, or one under a logarithm, as the exponential of a sum."""
    if "prod_of_exponentials" not in prover.library:
        return None
    equations = [e for e in _as_exponentials(prover, goal) if e and e.conclusion.op == "eq"]
    target = _rewritten(goal.target, equations)
    if not equations or visible([target], "prod"):
        return None
    forms = [form for form in normal_forms(prover, [target]) if form.conclusion.op == "eq"]
    found = attack(prover, goal.aiming(_rewritten(target, forms)))
    found = found or prover.prove(goal.aiming(target), Effort.STEP)
    found = found and identity(prover, goal.target, [*equations, *forms, found])
    return prover.remark(found, "write the product as the exponential of a sum")
