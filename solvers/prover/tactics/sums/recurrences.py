"""Unroll a hypothesis that bounds each term of a sequence by a multiple of the one before."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import concluded, index_for, onward, over, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import attempt, need, within
from solvers.prover.tactics.algebra.regions import times
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.sums.linearity import normal_forms
from solvers.prover.tactics.sums.replacing import through, without

_SECONDS = 5.0
_I = index_for()


@dataclass(frozen=True)
class _Step:
    """At each index, the next term is at most ratio·term + gain; or at least, if `way` is -1."""

    term: Term
    ratio: Term
    gain: Term
    way: int


def _entries(*terms: Term) -> list[Term]:
    return [e for e in visible(terms, "read", "apply") if e.args[-1].sort is INT]


def _steps(comparison: Term, sequence: Term) -> Iterator[_Step]:
    slack = poly.slack(comparison)
    own = [e for e in _entries(slack) if e.args[0] is sequence and _I in e.free]
    if any(poly.tidy(build("sub", _I, e.args[-1])) is ONE for e in own):
        slack = onward(slack, _I)
    term = build(own[0].op, sequence, _I) if own and len(own[0].args) == 2 else ZERO
    later = onward(term, _I) if sums_in([slack]) == [] else term
    weight = poly.apart(poly.expand(slack), later)[0]
    if term is ZERO or weight.op != "number" or (bound := poly.root(slack, later)) is None:
        return
    if later is term:  # the bound holds the earlier terms in a sum, and is itself the sequence
        for total in sums_in([bound])[:1] if weight.data < 0 else ():
            share = poly.apart(poly.expand(bound), total)[0]
            rate, rest = poly.apart(
                poly.expand(build("mul", share, value_at(total.args[1], _I))), term
            )
            yield from [_Step(bound, build("add", ONE, rate), ZERO, 1)] * (rest is ZERO)
        return
    ratio, gain = poly.apart(poly.expand(bound), term)
    if ratio not in (ZERO, ONE) and term not in subterms(ratio, gain):
        ways = (1, -1) if comparison.op == "eq" else (1 if weight.data < 0 else -1,)
        yield from (_Step(term, ratio, gain, way) for way in ways)


def _lemmas(prover: Prover, step: _Step, a: Term, b: Term) -> Iterator[Theorem]:
    f = over(_I, times(step.way, step.term))
    rate = over(_I, poly.tidy(build("sub", step.ratio, ONE)))
    if _I not in step.ratio.free | step.gain.free:
        fixed = build("div", times(step.way, step.gain), poly.tidy(build("sub", ONE, step.ratio)))
        yield prover.use("affine_recurrence", f, step.ratio, fixed, a, b)
    elif step.gain is ZERO:
        yield from [prover.use("growth_by_rates", f, rate, a, b)] * (step.way == 1)
        yield prover.use("growth_by_factors", f, over(_I, step.ratio), a, b)
    elif step.way == 1 and _I in step.ratio.free:
        yield prover.use("growth_with_gains", f, rate, over(_I, step.gain), a, b)


def _start(goal: Goal, fact: Term, entry: Term) -> Term:
    """Another index at which the goal speaks of the sequence, or else where the steps begin."""
    others = (e.args[-1] for e in _entries(*goal.formulas) if e.args[0] is entry.args[0])
    first = fact.args[0].args[0] if fact.args[0].op == "range" else ZERO
    return next((i for i in others if i.op == "number"), first)


def _unrolled(prover: Prover, goal: Goal, fact: Term, entry: Term, lemma: Theorem) -> Theorem:
    bound = need(apply(prover, lemma, goal, Effort.SIDE))
    last, value = need(poly.positive_form(bound.conclusion)).args
    way = -1 if last is times(-1, entry) else 1
    forms = normal_forms(prover, [value])[:1]
    known = with_instances(goal).knowing(bound, *forms)
    for form in forms:
        value = replaced(value, *form.conclusion.args)
    for equation in (f for f in goal.formulas[1:] if f.op == "eq" and f.args[0] in _entries(value)):
        value = replaced(value, *equation.args)
    value = poly.tidy(times(way, value))
    plain = need(prover.prove(known.aiming(build("le", *(entry, value)[::way])), Effort.SIDE))
    return through(prover, without(goal, fact), entry, value, plain)


def _attempts(prover: Prover, goal: Goal) -> Iterator[Theorem | None]:
    for entry in (e for e in _entries(goal.target) if e.args[-1].free):
        for fact in (f for f in goal.formulas[:0:-1] if f.op == "all" and _I not in f.free):
            if fact.args[1].data[0][1] is not INT:
                continue
            ends = _start(goal, fact, entry), entry.args[-1]
            for comparison in poly.comparisons(concluded(value_at(fact.args[1], _I))):
                for step in _steps(comparison, entry.args[0]):
                    for lemma in _lemmas(prover, step, *ends):
                        yield attempt(partial(_unrolled, prover, goal, fact, entry, lemma))


def by_recurrence(prover: Prover, goal: Goal) -> Theorem | None:
    if "growth_by_factors" not in prover.library or not poly.positive_form(goal.target):
        return None
    found = within(prover, _SECONDS, lambda: next(filter(None, _attempts(prover, goal)), None))
    return prover.remark(found, "unroll the recurrence")
