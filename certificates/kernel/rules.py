"""Theorems, and the only rules that make one.

`A ⊢ p` says that p is true for all values of the free variables that make all of A true, in the
total logic of `certificates.language.normal`. Every conclusion is in normal form.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import InitVar, dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any, NoReturn

from certificates.kernel import principles
from certificates.kernel.evidence import Evidence, Knowledge, NoContradiction, refute
from certificates.kernel.oracle import Budget, Query, Strategy, is_unsatisfiable
from certificates.kernel.polynomials import TooLarge
from certificates.kernel.postulates import AXIOMS, axiom_statement
from certificates.kernel.translation import translate
from certificates.language.arithmetic import Undecided
from certificates.language.derivative import NotDifferentiable
from certificates.language.evaluator import FUEL, Undefined, evaluate, holds_throughout
from certificates.language.normal import normal
from certificates.language.sorts import BOOL, MATRIX, REAL, VECTOR, TableSort
from certificates.language.terms import (
    Term,
    abstract,
    conjuncts,
    instantiate,
    is_closed,
    make,
    number,
)

_SEAL = object()
_NONE: frozenset[Term] = frozenset()


class KernelError(Exception):
    """A rule does not apply."""


@dataclass(frozen=True, eq=False)
class Theorem:
    conclusion: Term
    assumptions: frozenset[Term]
    grounds: frozenset[str | Query]
    """The axioms, analytic rules and solver queries that it trusts."""
    rule: str
    arguments: tuple[Any, ...] = field(repr=False)
    """`RULES[rule](*arguments)` makes the theorem again."""
    premises: tuple["Theorem", ...] = field(repr=False)
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise KernelError("only the kernel's rules make a theorem")

    def __reduce__(self) -> NoReturn:
        raise KernelError("a theorem cannot be copied or leave its process")


def _formula(term: Term) -> Term:
    if term.sort is not BOOL or not is_closed(term):
        raise KernelError(f"{term} is not a formula")
    return normal(term)


def _theorem(
    call: tuple[Any, ...],
    conclusion: Term,
    *premises: Theorem,
    without: Term | None = None,
    ground: str | Query | None = None,
) -> Theorem:
    if any(type(premise) is not Theorem for premise in premises):
        raise KernelError("a premise is not a theorem")
    assumptions = _NONE.union(*[premise.assumptions for premise in premises]) - {without}
    grounds = frozenset([ground] if ground else []).union(*[p.grounds for p in premises])
    return Theorem(_formula(conclusion), assumptions, grounds, call[0], call[1:], premises, _SEAL)


def assume(p: Term) -> Theorem:
    """Conclude {p} ⊢ p."""
    return Theorem(_formula(p), frozenset([_formula(p)]), frozenset(), "assume", (p,), (), _SEAL)


def discharge(p: Term, theorem: Theorem) -> Theorem:
    """From A ⊢ q, conclude A − {p} ⊢ p → q."""
    implication = make("implies", p, theorem.conclusion)
    return _theorem(("discharge", p, theorem), implication, theorem, without=_formula(p))


def modus_ponens(implication: Theorem, premise: Theorem) -> Theorem:
    """From A ⊢ p → q and B ⊢ p, conclude A ∪ B ⊢ q."""
    match implication.conclusion:
        case Term("implies", (p, q)) if p is premise.conclusion:
            return _theorem(("modus_ponens", implication, premise), q, implication, premise)
    raise KernelError(f"{premise.conclusion} is not the premise of {implication.conclusion}")


def join(*theorems: Theorem) -> Theorem:
    """From A ⊢ p, B ⊢ q, …, conclude A ∪ B ∪ … ⊢ p ∧ q ∧ …. From none, conclude ⊢ true."""
    both = make("and", *(theorem.conclusion for theorem in theorems))
    return _theorem(("join", *theorems), both, *theorems)


def part(theorem: Theorem, i: int) -> Theorem:
    """From A ⊢ p₀ ∧ p₁ ∧ …, conclude A ⊢ pᵢ."""
    parts = conjuncts(theorem.conclusion)
    if not 0 <= i < len(parts):
        raise KernelError(f"{theorem.conclusion} has no part {i}")
    return _theorem(("part", theorem, i), parts[i], theorem)


def split(theorem: Theorem) -> list[Theorem]:
    """Every `part`."""
    return [part(theorem, i) for i in range(len(conjuncts(theorem.conclusion)))]


def generalise(x: Term, domain: Term, theorem: Theorem) -> Theorem:
    """From A ∪ {x ∈ D} ⊢ p, with x free in neither A nor D, conclude A ⊢ ∀x ∈ D. p."""
    membership = _formula(make("member", x, domain))
    if x.op != "variable":
        raise KernelError(f"{x} is not a variable")
    for other in (domain, *(theorem.assumptions - {membership})):
        if x in other.free:
            raise KernelError(f"{x} is not arbitrary: {other} speaks of it")
    general = make("all", domain, abstract([x], theorem.conclusion))
    return _theorem(("generalise", x, domain, theorem), general, theorem, without=membership)


def _holds_at(domain: Term, p: Term, t: Term) -> Term:
    if p.op != "lambda":
        raise KernelError(f"{p} is not a lambda")
    return make("implies", make("member", t, domain), instantiate(p, t))


def instance(domain: Term, p: Term, t: Term) -> Theorem:
    """Conclude ⊢ (∀x ∈ D. p x) → t ∈ D → p t. Read backwards, it exhibits a witness."""
    special = make("implies", make("all", domain, p), _holds_at(domain, p, t))
    return _theorem(("instance", domain, p, t), special)


def worst_case(domain: Term, p: Term) -> Theorem:
    """Conclude ⊢ (c ∈ D → p c) → ∀x ∈ D. p x, where c = counter(D, p).

    So c is a counterexample if there is one. Read backwards, this obtains a witness.
    """
    at_worst = _holds_at(domain, p, make("counter", domain, p))
    return _theorem(("worst_case", domain, p), make("implies", at_worst, make("all", domain, p)))


def extensionality(a: Term, b: Term) -> Theorem:
    """Conclude that no function tells two equal tables, vectors or matrices apart."""
    if not isinstance(a.sort, TableSort) and a.sort not in (VECTOR, MATRIX):
        raise KernelError(f"{a} is not a table, a vector or a matrix")
    same = make("identical", make("clip", a), make("clip", b))
    return _theorem(("extensionality", a, b), make("implies", make("eq", a, b), same))


def axiom(name: str) -> Theorem:
    """Conclude ⊢ p, for an axiom p of the table of operators."""
    if name not in AXIOMS:
        raise KernelError(f"there is no axiom {name}; the axioms are {', '.join(AXIOMS)}")
    return _theorem(("axiom", name), axiom_statement(name).formula, ground=name)


def arithmetic(p: Term, premises: Sequence[Theorem], evidence: Evidence) -> Theorem:
    """From premises that the evidence shows to contradict ¬p, conclude p."""
    facts = [(premise.conclusion, True) for premise in premises]
    try:
        refute(Knowledge(), [*facts, (_formula(p), False)], evidence)
    except (NoContradiction, TooLarge) as error:
        raise KernelError(str(error)) from error
    return _theorem(("arithmetic", p, tuple(premises), evidence), p, *premises)


def solve(
    p: Term, premises: Sequence[Theorem], strategy: Strategy, budget: Budget
) -> Theorem | None:
    """From premises that z3 finds to contradict ¬p, conclude p. None if it does not find so."""
    formulas = [*(premise.conclusion for premise in premises), _formula(make("not", p))]
    query = Query(translate(formulas, strategy == "nlsat", strategy == "simplex").text, strategy)
    call = "solve", p, tuple(premises), strategy, budget
    return _theorem(call, p, *premises, ground=query) if is_unsatisfiable(query, budget) else None


def compute(p: Term, fuel: int = FUEL) -> Theorem | None:
    """Conclude ⊢ p, for a closed p that the exact evaluator finds true. None if it does not."""
    if p.sort is not BOOL or p.free or not is_closed(p):
        raise KernelError(f"{p} is not a closed formula")
    try:
        holds = evaluate(p, fuel=fuel) is True
    except (Undefined, Undecided):
        return None
    return _theorem(("compute", p), p, ground="evaluation") if holds else None


def enclose(p: Term, x: Term, cuts: Sequence[Fraction]) -> Theorem | None:
    """Conclude ⊢ c₀ ≤ x ∧ x ≤ cₙ → p, if the evaluator finds p true on each [cᵢ, cᵢ₊₁]."""
    if x.op != "variable" or x.sort is not REAL or not p.free <= {x} or len(cuts) < 2:
        raise KernelError(f"{p} is not about one real variable {x}, between two or more cuts")
    predicate = abstract([x], _formula(p))
    try:
        if not all(holds_throughout(predicate, *ends) for ends in pairwise(cuts)):
            return None
    except (Undefined, Undecided):
        return None
    between = make("and", make("le", number(cuts[0]), x), make("le", x, number(cuts[-1])))
    call = "enclose", p, x, tuple(cuts)
    return _theorem(call, make("implies", between, p), ground="evaluation")


def _principle(formula: Callable[..., Term], ground: str, *terms: Term) -> Theorem:
    try:
        return _theorem((formula.__name__, *terms), formula(*terms), ground=ground)
    except (ValueError, NotDifferentiable) as error:
        raise KernelError(str(error)) from error


def mean_value(f: Term, a: Term, b: Term) -> Theorem:
    """Conclude ⊢ a < b ∧ f is continuous on [a, b] ∧ f is differentiable on (a, b)
    → ∃c. a < c < b ∧ f(b) − f(a) = f′(c)·(b − a)."""
    return _principle(principles.mean_value, "mean value theorem", f, a, b)


def continuous_integrand(f: Term, a: Term, b: Term) -> Theorem:
    """Conclude ⊢ a ≤ b ∧ f is continuous on [a, b] → f has an integral from a to b."""
    return _principle(principles.continuous_integrand, "integral of a continuous function", f, a, b)


def fundamental(f: Term, a: Term, b: Term) -> Theorem:
    """Conclude ⊢ a ≤ b ∧ f is continuous on [a, b] ∧ f is differentiable on (a, b)
    → f′ has an integral from a to b, which is f(b) − f(a)."""
    return _principle(principles.fundamental, "fundamental theorem of calculus", f, a, b)


def regrouped(old: Term, new: Term, owner: Term, inputs: Term, rule: Term) -> Theorem:
    """Conclude ⊢ the Xᵢ are independent ∧ each Yⱼ is a measurable function of the Xᵢ whose owner
    is j → the Yⱼ are independent."""
    ground = "functions of independent variables"
    return _principle(principles.regrouped, ground, old, new, owner, inputs, rule)


RULES: Mapping[str, Callable[..., Theorem | None]] = {
    rule.__name__: rule
    for rule in (
        *(assume, discharge, modus_ponens, join, part, generalise, instance, worst_case),
        *(extensionality, axiom, arithmetic, solve, compute, enclose, mean_value),
        *(continuous_integrand, fundamental, regrouped),
    )
}


def derivation(*theorems: Theorem) -> Iterator[Theorem]:
    """These theorems and all that they rest on, once each, with premises before conclusions."""
    seen: set[Theorem] = set()
    stack = [(theorem, False) for theorem in reversed(theorems)]
    while stack:
        theorem, is_ready = stack.pop()
        if is_ready:
            yield theorem
        elif theorem not in seen:
            seen.add(theorem)
            stack += [(theorem, True), *((p, False) for p in reversed(theorem.premises))]
