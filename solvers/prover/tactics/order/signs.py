"""How the sign of a term follows from those of its parts, as facts for linear arithmetic."""

from collections.abc import Iterable, Iterator
from functools import cache

from certificates.kernel import rules
from certificates.kernel.oracle import Budget
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ZERO, Term, number, subterms, variable
from solvers.prover import monomials as poly
from solvers.prover.goals import LINEAR_STEPS, Goal, Prover, specialise
from solvers.prover.shapes import sums_in
from solvers.prover.tactics.logic import primitives, triggers
from solvers.prover.tactics.logic.closing import simplex
from solvers.prover.tactics.logic.quantifiers import with_instances

_X, _Y = variable("x", REAL), variable("y", REAL)
_LEMMAS = {
    "exp": ("exp_positive",),
    "log": ("log_below_line", "log_above_hyperbola"),
    "pow": ("power_positive",),
    "factorial": ("factorial_positive",),
    "comb": ("comb_by_factorials",),
    "normal_cdf": ("normal_cdf_complement",),
}
_FOLDS = {"sum": ("sum_nonnegative", "sum_positive"), "prod": ("prod_nonnegative", "prod_positive")}


def _same_sign(a: Term, b: Term) -> Term:
    above = build("eq", build("lt", ZERO, a), build("lt", ZERO, b))
    return build("and", above, build("eq", build("lt", a, ZERO), build("lt", b, ZERO)))


@cache
def _law(formula: Term) -> Theorem:
    """A fact of arithmetic, for all x and y."""
    theorem = rules.solve(formula, [], "nlsat", Budget(LINEAR_STEPS))
    if theorem is None:
        raise ArithmeticError(f"z3 does not confirm {formula}")
    for name in (_Y, _X):
        theorem = rules.generalise(name, build("every", data=REAL), theorem)
    return theorem


@cache
def of_product(x: Term, y: Term) -> Theorem:
    """The sign of x·y, in each case of the signs of x and y."""
    both = build("mul", _X, _Y)
    flipped, none = _same_sign(build("neg", _Y), both), build("eq", both, ZERO)
    otherwise = build("if", build("lt", _X, ZERO), flipped, none)
    cases = build("if", build("lt", ZERO, _X), _same_sign(_Y, both), otherwise)
    return specialise(_law(cases), [x, y])


@cache
def of_multiple(x: Term, y: Term) -> Theorem:
    """If x is 0, so is x·y."""
    sides = build("eq", _X, ZERO), build("eq", build("mul", _X, _Y), ZERO)
    return specialise(_law(build("implies", *sides)), [x, y])


def of_root(x: Term) -> Theorem:
    """1/√x is √x/x."""
    root = build("sqrt", _X)
    same = build("eq", build("inv", root), build("div", root, _X))
    return specialise(_law(build("implies", build("lt", ZERO, _X), same)), [x, x])


def _of_fold(prover: Prover, fold: Term, strict: bool) -> Iterator[tuple[Theorem, Term | None]]:
    """The lemmas on its sign, each with the term that would be the exception to the premise."""
    domain, function = fold.args
    for name in _FOLDS[fold.op][: 1 + strict]:
        lemma = prover.use(name, function, *domain.args)
        premises = [part for part in subterms(*lemma.conclusion.args[:1]) if part.op == "all"]
        yield lemma, value_at(function, build("counter", *premises[0].args)) if premises else None


def laws(prover: Prover, terms: Iterable[Term], strict: bool = False) -> list[Theorem]:
    """The rules of signs for each part. With `strict`, also those that make a sum positive."""
    found: list[Theorem] = []
    stack, seen = [(term, strict) for term in terms], set[tuple[Term, bool]]()
    while stack:
        term, strict = entry = stack.pop()
        if entry in seen or term.loose:
            continue
        seen.add(entry)
        parts = term.args if is_interpreted(term) or term.op in ("sqrt", "floor") else ()
        match term.op, term.args:
            case "mul", (a, b) if a.op != "number":
                found.append(of_product(a, b))
            case "pow", (a, n) if is_interpreted(term):
                parts = tuple(build("pow", a, number(k)) for k in (n.data // 2, -(-n.data // 2)))
                found.append(of_product(*parts))
            case "sqrt", _:
                found.append(of_product(term, term))
            case "inv", (a,):
                found.append(of_product(a, term))
                parts, strict = (a,), True
            case op, (Term("range"), _) if op in _FOLDS:
                for lemma, exception in _of_fold(prover, term, strict):
                    found.append(lemma)
                    parts += (exception,) if exception else ()
            case "maximum", _:
                found += primitives.extremes(prover, [term])
            case "pi", _:
                found += triggers.constants([term], 2)
            case op, operands if op in _LEMMAS:
                found += [prover.use(name, *operands) for name in _LEMMAS[op]]
                if op == "pow" and operands[1].sort is INT:
                    found.append(prover.use("power_nonnegative", *operands))
                parts, strict = operands, strict or op != "exp"
        stack += [(part, strict) for part in parts]
    return list(dict.fromkeys(found))


def ready(goal: Goal, found: list[Theorem]) -> list[Theorem]:
    """These laws, with the instances of quantified facts that their premises call for."""
    general = [fact for fact in goal.facts if fact.conclusion.op == "all"]
    leads = [law for law in found if law.conclusion.op != "if"]
    return [*found, *with_instances(Goal(goal.target, tuple(general), goal.hints), leads).facts]


def single_terms(prover: Prover, formulas: list[Term]) -> list[Theorem]:
    """A sum with no negative term is at least each term of which the formulas speak."""
    present = {t for t in subterms(*formulas) if not t.loose and t.op in ("read", "apply", "sum")}
    entries = (t for t in subterms(*formulas) if t.op in ("read", "apply"))
    indices = dict.fromkeys(i for t in entries for i in t.args if i.sort is INT and not i.loose)
    found = []
    for whole in sums_in(formulas):
        domain, function = whole.args
        fixed = set(subterms(function))
        for i in indices:
            if not present.isdisjoint(set(subterms(value_at(function, i))) - fixed):
                found.append(prover.use("term_below_sum", function, i, *domain.args))
    return prover.first(6, found, "single terms of sums")


def is_about_sign(goal: Goal) -> bool:
    comparison = goal.target.args[0] if goal.target.op == "not" else goal.target
    return poly.positive_form(comparison) is not None and ZERO in comparison.args


def by_signs(prover: Prover, goal: Goal) -> Theorem | None:
    """Products, quotients, powers and sums whose parts have known signs."""
    facts = laws(prover, [goal.target], strict=goal.target.op != "le")
    found = simplex(prover, with_instances(goal, facts)) if facts else None
    return prover.remark(found, "the sign of each part is known")


def sign(prover: Prover, goal: Goal, term: Term) -> Theorem | None:
    """That the term is positive, or else that it is not negative."""
    for relation in ("lt", "le"):
        if found := by_signs(prover, goal.aiming(build(relation, ZERO, term))):
            return found
    return None
