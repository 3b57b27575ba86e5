"""Theorems, and the only rules that make one.

`A ⊢ p` says that p is true for all values of the free variables that make all of A true, in the
total logic of `certificates.language.normal`. Every conclusion is in normal form.
"""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from functools import cache
from typing import NoReturn

from certificates.kernel.oracle import Budget, Query, Strategy, is_unsatisfiable
from certificates.kernel.postulates import AXIOMS, axiom_statement
from certificates.kernel.translation import translate
from certificates.language.arithmetic import Undecided
from certificates.language.derivative import NotDifferentiable, regular
from certificates.language.evaluator import FUEL, Undefined, evaluate
from certificates.language.normal import normal
from certificates.language.sorts import BOOL, REAL, Sort, TableSort, fits
from certificates.language.terms import (
    Term,
    abstract,
    bound,
    conjuncts,
    instantiate,
    make,
    variable,
)

_SEAL = object()


class KernelError(Exception):
    """A rule does not apply."""


@dataclass(frozen=True, eq=False)
class Theorem:
    conclusion: Term
    assumptions: frozenset[Term]
    grounds: frozenset[str | Query]
    """The axioms, analytic rules and solver queries that it trusts."""
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise KernelError("only the kernel's rules make a theorem")

    def __reduce__(self) -> NoReturn:
        raise KernelError("a theorem cannot be copied or leave its process")


@cache
def _loose_indices(term: Term) -> frozenset[tuple[int, Sort]]:
    """With their sorts. Refuses a lambda whose body takes a parameter for a narrower sort."""
    if term.op == "bound":
        return frozenset([term.data])
    inside = frozenset[tuple[int, Sort]]().union(*map(_loose_indices, term.args))
    if term.op != "lambda":
        return inside
    count = len(term.data)
    if any(i < count and not fits(term.data[-1 - i][1], sort) for i, sort in inside):
        raise KernelError("a lambda's body disagrees with it about the type of a parameter")
    return frozenset((i - count, sort) for i, sort in inside if i >= count)


def _formula(term: Term) -> Term:
    if term.sort is not BOOL or _loose_indices(term):
        raise KernelError(f"{term} is not a formula")
    return normal(term)


def _theorem(
    conclusion: Term,
    *premises: Theorem,
    without: Term | None = None,
    ground: str | Query | None = None,
) -> Theorem:
    if any(type(premise) is not Theorem for premise in premises):
        raise KernelError("a premise is not a theorem")
    assumptions = frozenset[Term]().union(*(premise.assumptions for premise in premises))
    grounds = frozenset([ground] if ground else []).union(*(p.grounds for p in premises))
    return Theorem(_formula(conclusion), assumptions - {without}, grounds, _SEAL)


def assume(p: Term) -> Theorem:
    """Conclude {p} ⊢ p."""
    return Theorem(_formula(p), frozenset([_formula(p)]), frozenset(), _SEAL)


def discharge(p: Term, theorem: Theorem) -> Theorem:
    """From A ⊢ q, conclude A − {p} ⊢ p → q."""
    return _theorem(make("implies", p, theorem.conclusion), theorem, without=_formula(p))


def modus_ponens(implication: Theorem, premise: Theorem) -> Theorem:
    """From A ⊢ p → q and B ⊢ p, conclude A ∪ B ⊢ q."""
    match implication.conclusion:
        case Term("implies", (p, q)) if p is premise.conclusion:
            return _theorem(q, implication, premise)
    raise KernelError(f"{premise.conclusion} is not the premise of {implication.conclusion}")


def join(*theorems: Theorem) -> Theorem:
    """From A ⊢ p, B ⊢ q, …, conclude A ∪ B ∪ … ⊢ p ∧ q ∧ …. From none, conclude ⊢ true."""
    return _theorem(make("and", *(theorem.conclusion for theorem in theorems)), *theorems)


def split(theorem: Theorem) -> list[Theorem]:
    """From A ⊢ p ∧ q ∧ …, conclude each of A ⊢ p, A ⊢ q, …."""
    return [_theorem(part, theorem) for part in conjuncts(theorem.conclusion)]


def generalise(x: Term, domain: Term, theorem: Theorem) -> Theorem:
    """From A ∪ {x ∈ D} ⊢ p, with x free in neither A nor D, conclude A ⊢ ∀x ∈ D. p."""
    membership = _formula(make("member", x, domain))
    if x.op != "variable":
        raise KernelError(f"{x} is not a variable")
    for other in (domain, *(theorem.assumptions - {membership})):
        if x in other.free:
            raise KernelError(f"{x} is not arbitrary: {other} speaks of it")
    general = make("all", domain, abstract([x], theorem.conclusion))
    return _theorem(general, theorem, without=membership)


def _holds_at(domain: Term, p: Term, t: Term) -> Term:
    if p.op != "lambda":
        raise KernelError(f"{p} is not a lambda")
    return make("implies", make("member", t, domain), instantiate(p, t))


def instance(domain: Term, p: Term, t: Term) -> Theorem:
    """Conclude ⊢ (∀x ∈ D. p x) → t ∈ D → p t. Read backwards, it exhibits a witness."""
    return _theorem(make("implies", make("all", domain, p), _holds_at(domain, p, t)))


def worst_case(domain: Term, p: Term) -> Theorem:
    """Conclude ⊢ (c ∈ D → p c) → ∀x ∈ D. p x, where c = counter(D, p).

    So c is a counterexample if there is one. Read backwards, this obtains a witness.
    """
    at_worst = _holds_at(domain, p, make("counter", domain, p))
    return _theorem(make("implies", at_worst, make("all", domain, p)))


def extensionality(a: Term, b: Term) -> Theorem:
    """Conclude that if two tables agree in shape and entries, no function tells them apart."""
    if not isinstance(a.sort, TableSort):
        raise KernelError(f"{a} is not a table")
    same = make("identical", make("clip", a), make("clip", b))
    return _theorem(make("implies", make("eq", a, b), same))


def axiom(name: str) -> Theorem:
    """Conclude ⊢ p, for an axiom p of `axioms.py`."""
    if name not in AXIOMS:
        raise KernelError(f"there is no axiom {name}; the axioms are {', '.join(AXIOMS)}")
    return _theorem(axiom_statement(name).formula, ground=name)


def solve(
    p: Term, premises: Sequence[Theorem], strategy: Strategy, budget: Budget
) -> Theorem | None:
    """From premises that z3 finds to contradict ¬p, conclude p. None if it does not find so."""
    formulas = [*(premise.conclusion for premise in premises), _formula(make("not", p))]
    query = Query(translate(formulas, purified=strategy == "nlsat").text, strategy)
    return _theorem(p, *premises, ground=query) if is_unsatisfiable(query, budget) else None


def compute(p: Term, fuel: int = FUEL) -> Theorem | None:
    """Conclude ⊢ p, for a closed p that the exact evaluator finds true. None if it does not."""
    if p.sort is not BOOL or p.free or _loose_indices(p):
        raise KernelError(f"{p} is not a closed formula")
    try:
        return _theorem(p, ground="evaluation") if evaluate(p, fuel=fuel) is True else None
    except (Undefined, Undecided):
        return None


def mean_value(f: Term, a: Term, b: Term) -> Theorem:
    """Conclude ⊢ a < b ∧ f is continuous on [a, b] ∧ f is differentiable on (a, b)
    → ∃c. a < c < b ∧ f(b) − f(a) = f′(c)·(b − a)."""
    if f.op != "lambda" or f.loose or [sort for _, sort in f.data] != [REAL]:
        raise KernelError(f"{f} is not a function of one real variable")
    x = variable("x" + "′" * max((len(v.name) for v in f.free | a.free | b.free), default=0), REAL)

    def on(op: str, relation: str, link: str, body: Term) -> Term:
        between = make("and", make(relation, a, x), make(relation, x, b))
        return make(op, make("every", data=REAL), abstract([x], make(link, between, body)))

    try:
        continuous = regular(normal(instantiate(f, bound(0, REAL))), False)
        smooth = normal(make("differentiable", f, x))
    except NotDifferentiable as error:
        raise KernelError(str(error)) from error
    continuous = instantiate(make("lambda", continuous, data=f.data), x)
    needs = (
        make("lt", a, b),
        on("all", "le", "implies", continuous),
        on("all", "lt", "implies", smooth),
    )
    rise = make("sub", instantiate(f, b), instantiate(f, a))
    tangent = make("eq", rise, make("mul", make("derivative", f, x), make("sub", b, a)))
    conclusion = make("implies", make("and", *needs), on("any", "lt", "and", tangent))
    return _theorem(conclusion, ground="mean value theorem")
