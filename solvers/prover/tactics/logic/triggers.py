"""Instances of the library's lemmas where their patterns occur, and bounds on constants."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language import arithmetic
from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Undefined, evaluate
from certificates.language.normal import build, normal
from certificates.language.operators import PRIMITIVE_FUNCTIONS
from certificates.language.sorts import fits
from certificates.language.terms import Term, number, subterms
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import visible

FUNCTIONS = ("pow", "pi", *(op for op in PRIMITIVE_FUNCTIONS if op not in ("sqrt", "floor")))
Binding = Mapping[Term, Term]


def special_terms(formulas: Sequence[Term], under_binders: bool = False) -> list[Term]:
    """The values of functions about which the solver knows nothing."""
    terms = subterms(*formulas) if under_binders else visible(formulas, *FUNCTIONS)
    return [term for term in terms if term.op in FUNCTIONS and not is_interpreted(term)]


def match(pattern: Term, term: Term, binding: Binding) -> Binding | None:
    """Extend the binding so that the pattern, whose variables are all unknown, is the term."""
    if pattern.op == "variable":
        agrees = binding.get(pattern, term) is term and fits(term.sort, pattern.sort)
        return {**binding, pattern: term} if agrees else None
    if (pattern.op, pattern.data, len(pattern.args)) != (term.op, term.data, len(term.args)):
        return None
    result: Binding | None = binding
    for part, other in zip(pattern.args, term.args, strict=True):
        result = None if result is None else match(part, other, result)
    return result


def _bindings(patterns: Sequence[Term], terms: Sequence[Term]) -> Iterator[Binding]:
    """Each unordered choice of distinct terms once: a lemma about a pair is stated both ways."""
    seen = set()
    for chosen in itertools.permutations(terms, len(patterns)):
        binding: Binding | None = {}
        for pattern, term in zip(patterns, chosen, strict=True):
            binding = None if binding is None else match(pattern, term, binding)
        if binding is not None and frozenset(chosen) not in seen:
            seen.add(frozenset(chosen))
            yield binding


def enclosure(term: Term, digits: int) -> Theorem | None:
    """A constant's exact value, or rational bounds on it that agree to some digits."""
    try:
        value = evaluate(term, fuel=200_000)
        if arithmetic.is_exact(value):
            return rules.compute(build("eq", term, number(value)))
        size = len(str(abs(arithmetic.floor(1 / abs(value) + 0.5)))) - 1
        scale = 10 ** (digits + size)
        low = arithmetic.floor(value * scale)
    except (Undefined, Undecided):
        return None
    below, above = number(Fraction(low, scale)), number(Fraction(low + 1, scale))
    return rules.compute(build("and", build("lt", below, term), build("lt", term, above)))


def constants(formulas: Sequence[Term], digits: int) -> list[Theorem]:
    closed = [
        t for t in [*special_terms(formulas), *visible(formulas, "sum", "prod")] if not t.free
    ]
    return [bounds for term in closed if (bounds := enclosure(term, digits))]


def lemma_instances(prover: Prover, formulas: Sequence[Term], rounds: int) -> list[Theorem]:
    """Each round also looks at the terms that the round before brought in."""
    found: dict[tuple[str, tuple[Term, ...]], Theorem] = {}
    for _ in range(rounds):
        terms = special_terms([*formulas, *(theorem.conclusion for theorem in found.values())])
        terms = prover.first(14, terms, "functions to look up in the library")
        for lemma in prover.library.values() if terms else ():
            for trigger in lemma.triggers:
                patterns = [normal(pattern) for pattern in trigger]
                heads = {pattern.op for pattern in patterns}
                for binding in _bindings(patterns, [term for term in terms if term.op in heads]):
                    key = lemma.id, tuple(binding[p] for p in lemma.statement.parameters)
                    if key not in found:
                        found[key] = prover.use(lemma.id, *key[1])
    return list(found.values())


def with_lemmas(prover: Prover, goal: Goal, rounds: int, wide: bool) -> Goal:
    """The goal, knowing about the functions in its target and latest facts, or in all of them."""
    formulas = [goal.target, *goal.formulas[:0:-1][: None if wide else 3]]
    instances = lemma_instances(prover, formulas, rounds)
    bounds = constants(
        [*formulas, *(theorem.conclusion for theorem in instances)], 9 if wide else 4
    )
    return Goal(goal.target, hints=goal.hints).knowing(*instances, *bounds, *goal.facts)


def at_bounds(prover: Prover, goal: Goal) -> list[Term]:
    """The target's logarithms and exponentials, at what the facts compare their operands with."""
    functions = visible([goal.target], "log", "exp")
    comparisons = visible(goal.formulas[:0:-1], "lt", "le", "eq") if functions else []
    others = (
        build(function.op, other)
        for comparison in comparisons
        for side, other in (comparison.args, comparison.args[::-1])
        for function in functions
        if function.args[0] is side and other.op in ("mul", "add")
    )
    return prover.first(2, dict.fromkeys(others), "bounds on operands")
