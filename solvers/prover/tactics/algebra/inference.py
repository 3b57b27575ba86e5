"""Small steps of algebra as instances of laws about the reals, each of which is proved once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeVar

from certificates.kernel import rules
from certificates.kernel.oracle import Budget
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.derivative import NotDifferentiable
from certificates.language.normal import build, normal
from certificates.language.signature import SortError
from certificates.language.sorts import INT, REAL, FunctionSort, Sort
from certificates.language.terms import Term, abstract, rewrite, substitute, variable
from certificates.reading.typed import read_typed
from solvers.prover.goals import Prover, Stalled, specialise
from solvers.prover.monomials import TooLarge

T = TypeVar("T")
_BUDGET = Budget(1_000_000)


class Stuck(Exception):
    """A procedure cannot go on. It says nothing of whether the goal is true."""


FAILURES = (Stuck, TooLarge, SortError, NotDifferentiable)


def need(found: T | None) -> T:
    if found is None:
        raise Stuck
    return found


def attempt(work: Callable[[], T]) -> T | None:
    try:
        return work()
    except FAILURES:
        return None


def within(prover: Prover, seconds: float, work: Callable[[], T]) -> T | None:
    """An attempt that leaves time for other tactics."""
    with suppress(Stalled), prover.allowing(seconds):
        return attempt(work)
    prover.seconds_left()
    return None


def evident(target: Term, *premises: Theorem) -> Theorem:
    """What follows by multiplying out, and by following connectives without a choice."""
    try:
        return rules.arithmetic(target, premises, ())
    except KernelError as error:
        raise Stuck(str(error)) from error


def for_all(variables: Sequence[Term], theorem: Theorem) -> Theorem:
    for x in reversed(variables):
        theorem = rules.generalise(x, build("every", data=x.sort), theorem)
    return theorem


@cache
def _law(text: str) -> tuple[list[Term], Term, Theorem]:
    premise, conclusion = text.split("=>")
    statement = read_typed(conclusion.strip(), [premise.strip()] if premise else [])
    formula = build("implies", statement.premise, statement.conclusion)
    letters = sorted(statement.parameters, key=lambda x: x.name)
    proof = need(rules.solve(formula, [], "nlsat", _BUDGET))
    return letters, statement.conclusion, for_all(letters, proof)


def infer(law: str, terms: tuple[Term, ...], *premises: Theorem, relation: str = "le") -> Theorem:
    """The conclusion of `premises => conclusion`, with the terms for its letters in their order.

    A `?` in the law stands for the relation. A premise that is an identity need not be given.
    """
    letters, conclusion, general = _law(law.replace("?", "<" if relation == "lt" else "<="))
    target = normal(substitute(conclusion, dict(zip(letters, terms, strict=True))))
    return evident(target, specialise(general, terms), *premises)


@cache
def _congruence(sort: Sort) -> Theorem:
    f, x, y = variable("f", FunctionSort((sort,), REAL)), variable("x", sort), variable("y", sort)
    same = build("eq", build("apply", f, x), build("apply", f, y))
    law = rules.solve(build("implies", build("eq", x, y), same), [], "linear", _BUDGET)
    return for_all([f, x, y], need(law))


def rewritten(
    term: Term, old: Term, new: Term, equation: Theorem, at: Term | None = None
) -> tuple[Term, Theorem]:
    """The term with `new` for `old`, and that the two are equal, given that `old == new`.

    With `at`, both are put where that marker stands in the term, and nowhere else.
    """
    hole = variable("#hole", INT if old.sort is new.sort is INT else REAL)
    context = rewrite(term, lambda part, _: hole if part is (at or old) else None)
    before, after = (normal(substitute(context, {hole: value})) for value in (old, new))
    law = specialise(_congruence(hole.sort), [abstract([hole], context), old, new])
    return after, evident(build("eq", before, after), law, equation)


Rewrite = tuple[Term, Theorem]
"""A new term, and the theorem that an old one equals it."""


def onto(start: Term, first: Rewrite, second: Rewrite) -> Rewrite:
    """One rewriting of `start`, and then another."""
    terms = start, first[0], second[0]
    return second[0], infer("a == b and b == c => a == c", terms, first[1], second[1])


def simplified(term: Term, rule: Callable[[Term], Rewrite | None], most: int = 200) -> Rewrite:
    """Apply the rule to the term's parts outside binders, innermost first, until none changes."""
    current, settled = (term, rules.join()), set[Term]()

    def first(part: Term) -> tuple[Term, Rewrite] | None:
        if part in settled or part.op == "lambda":
            return None
        if found := next(filter(None, map(first, part.args)), None):
            return found
        step = attempt(lambda: rule(part)) if part.sort in (INT, REAL) and part.args else None
        if step and step[0] is not part:
            return part, step
        settled.add(part)
        return None

    for _ in range(most):
        if (found := first(current[0])) is None:
            return current
        try:
            current = onto(term, current, rewritten(current[0], found[0], *found[1]))
        except SortError:  # the part stands where only an integer may
            settled.add(found[0])
    raise Stuck


def respelt(term: Term, *arguments: Term) -> Rewrite:
    """The function at arguments that are the same polynomials as its own."""
    x = [variable(f"#argument{i}", a.sort) for i, a in enumerate(term.args)]
    result: Rewrite = term, rules.join()
    for i, (old, new) in enumerate(zip(term.args, arguments, strict=True)):
        if old is not new:
            shape = build(term.op, *arguments[:i], x[i], *term.args[i + 1 :], data=term.data)
            step = rewritten(shape, old, new, evident(build("eq", old, new)), at=x[i])
            result = onto(term, result, step)
    return result


def signed_as(term: Term, equal: Rewrite, sign: Theorem, relation: str) -> Theorem:
    """That the term is positive, or not negative, as is what it was rewritten to."""
    return infer("a == b and 0 ? b => 0 ? a", (term, equal[0]), equal[1], sign, relation=relation)
