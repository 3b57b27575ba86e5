"""What to tell an author about a claim that was neither proved nor refuted."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Context, Decimal

from certificates.kernel import rules
from certificates.language.definedness import defined
from certificates.language.proofs import Lemma
from certificates.language.sorts import DomainSort
from certificates.language.statements import Hypothesis, Instance, Statement
from certificates.language.terms import (
    TRUE,
    Term,
    conjunction,
    instantiate,
    make,
    rewrite,
    substitute,
    subterms,
)
from certificates.printing.printer import opened, text
from certificates.reading.forms.chance import NOW, almost_surely
from solvers.prover.contexts import Gap
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.likeness import alike
from solvers.prover.outcomes import Stuck
from solvers.search import Search, find

_MOST_LEMMAS = 3
_SIX = Context(prec=6)


def coverage(searches: Sequence[Search]) -> Iterator[str]:
    """How many points were tried, and where the statement came closest to failing."""
    if searches:
        yield f"no counterexample at {sum(search.tried for search in searches):,} points"
    measured = [(s.margin, s.closest) for s in searches if s.margin is not None and s.closest]
    if measured:
        margin, closest = min(measured, key=lambda pair: pair[0])
        yield f"the margin was smallest, {margin:.3g}, at {point(closest, _briefly)}"


def point(values: Instance, written: Callable[[Term], str] = text) -> str:
    return ", ".join(f"{name} = {written(value)}" for name, value in values.items())


def _briefly(value: Term) -> str:
    """The point proves nothing, so a long number may be rounded."""
    exact = text(value)
    if value.op != "number" or len(exact) <= 12:
        return exact
    rounded = f"{(Decimal(value.data.numerator) / value.data.denominator).normalize(_SIX):g}"
    if value.data.denominator > 1:
        return rounded
    return rounded.replace("e+", "*10**").removeprefix("1*")


def _readable(term: Term) -> str:
    """The term as text, with each lambda that is applied to arguments worked out."""

    def leaf(part: Term, _: int) -> Term | None:
        if part.op == "apply" and part.args[0].op == "lambda":
            return rewrite(instantiate(*part.args), leaf)
        return None

    return text(rewrite(term, leaf))


def in_full(term: Term) -> str:
    """A part of a lemma, with its abbreviations written out, as the reader does not have them."""

    def leaf(part: Term, _: int) -> Term | None:
        return rewrite(part.args[0], leaf) if part.op == "named" else None

    return _readable(rewrite(term, leaf))


def searched(gap: Gap, deadline: float) -> Gap:
    """The gap, with a search for a point that meets what is supposed there and fails its target."""
    context = gap.context
    values = {name: value for name, value in context.values.items() if _is_searchable(value)}
    *given, target = (substitute(term, values) for term in (*context.supposed, gap.target or TRUE))
    if any(NOW in term.free for term in (*given, target)):  # a step about one outcome
        supposed = conjunction(term for term in given if NOW in term.free)
        given = [term for term in given if NOW not in term.free]
        target = almost_surely(make("implies", supposed, target))
    parameters = tuple(term for term in subterms(*given, target) if term.op == "variable")
    # Nothing that is supposed describes the point that the mean value theorem gives.
    described = frozenset[Term]().union(*(term.free for term in given))
    if not _is_searchable(*given, target) or (target.free & context.values.keys()) - described:
        return gap
    step = Statement(
        parameters, tuple(Hypothesis(str(i), h) for i, h in enumerate(given)), (target,)
    )
    for effort in range(2):
        if not gap.is_false and time.monotonic() < deadline:
            gap = replace(gap, search=find(step, "fails", effort, deadline))
    return gap


def _is_searchable(*terms: Term) -> bool:
    return all(term.op not in ("choose", "counter") for term in subterms(*terms))


def stuck_at(gap: Gap, library: Sequence[Lemma]) -> Stuck:
    """The step in the author's terms: false, with its point, or hard, with lemmas that may help."""
    facts = (fact for fact in gap.context.known if fact[1].args[:1] != (NOW,))  # never written
    known = tuple(f"{name}: " * bool(name) + _readable(term) for name, term in facts)
    stuck = Stuck(gap.at.place, gap.subject, gap.at.text, "", known)
    if gap.target is None:
        return stuck
    stuck = replace(stuck, goal=_readable(gap.target))
    if gap.search and gap.is_false:
        problem = f"{gap.subject} does not follow: it is false"
        return replace(stuck, problem=problem, fails_at=gap.search.instance)
    tried = f"no counterexample at {gap.search.tried:,} points" if gap.search else "not searched"
    near = alike(gap.target, library)[:_MOST_LEMMAS]
    return replace(
        stuck,
        problem=f"{gap.subject} is too hard for the prover ({tried})",
        lemmas=tuple(f"{_call(lemma)}: {in_full(lemma.statement.conclusion)}" for lemma in near),
    )


def _call(lemma: Lemma) -> str:
    return f"{lemma.id}({', '.join(p.name for p in lemma.statement.parameters)})"


def doubtful_part(prover: Prover, goal: Goal, term: Term) -> Term | None:
    """The innermost part of a term that is not shown to have a value."""
    if prover.prove(goal.aiming(defined(term)), Effort.SIDE):
        return None
    parts = [(goal, part) for part in term.args]
    match term.op, term.args:
        case "call", arguments:
            parts.append((goal, instantiate(term.data.function, *arguments)))
        case (("and" | "implies" | "if" | "or"), (first, *rest)):
            holds, fails = (goal.knowing(rules.assume(p)) for p in (first, make("not", first)))
            if term.op == "if":
                parts[1:] = [(holds, rest[0]), (fails, rest[1])]
            elif rest:
                later = rest[0] if term.op == "implies" else make(term.op, *rest)
                parts[1:] = [(fails if term.op == "or" else holds, later)]
        case _, (domain, Term("lambda") as function) if isinstance(domain.sort, DomainSort):
            indices, body = opened(function)
            inside = goal.knowing(rules.assume(make("member", indices[0], domain)))
            parts[1] = inside, body
    return next(filter(None, (doubtful_part(prover, *part) for part in parts)), term)
