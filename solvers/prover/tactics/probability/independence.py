"""Show that functions of separate independent variables are independent."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from certificates.kernel import rules
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.normal import build, normal, value_at
from certificates.language.sorts import BOOL, INT, FunctionSort
from certificates.language.terms import (
    ONE,
    ZERO,
    Term,
    abstract,
    make,
    number,
    rewrite,
    substitute,
    subterms,
    variable,
)
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal
from solvers.prover.shapes import over, visible
from solvers.prover.tactics.logic import triggers
from solvers.prover.tactics.logic.closing import identity
from solvers.prover.tactics.logic.deduction import apply_by, known
from solvers.prover.tactics.probability.integrands import W, function, moves
from solvers.prover.tactics.probability.setting import Setting

_PLACE, _MEMBER = variable("#place", INT), variable("#member", INT)
_LONGEST_LIST = 8


def families(setting: Setting) -> list[Theorem]:
    return [fact for fact in setting.goal.facts[::-1] if fact.conclusion.op == "independent"]


def _listed(members: Sequence[Term]) -> Term:
    """Member number `_MEMBER`."""
    family = members[-1]
    for i, member in reversed(list(enumerate(members[:-1]))):
        family = build("if", build("eq", _MEMBER, number(i)), member, family)
    return family


def pair(first: Term, second: Term) -> Term:
    """The formula that two integrands are independent."""
    family = function(_listed([first, second]), _MEMBER)
    return build("independent", build("range", ZERO, number(2)), family)


def _places(family: Term) -> list[Term] | None:
    """The indices of a family that is short enough to go through."""
    start, stop = family.args[0].args
    if start.op == stop.op == "number" and stop.data - start.data <= _LONGEST_LIST:
        return [number(i) for i in range(int(start.data), int(stop.data))]
    return None


def _inputs(family: Term) -> Term:
    sort = value_at(family.args[1], _PLACE, W).sort
    return variable("#inputs", FunctionSort((INT,), sort))


def _expressed(family: Term, body: Term) -> Term | None:
    """The integrand, with `inputs(i)` in place of member i, if nothing else in it is random."""
    inputs = _inputs(family)
    members = [(i, value_at(family.args[1], i, W)) for i in _places(family) or [_PLACE]]

    def leaf(term: Term, _: int) -> Term | None:
        if not moves(term):
            return term
        for place, member in members:
            is_event = term.sort is BOOL and poly.is_indicator(member)
            pattern = member.args[0] if is_event else member
            fixed = {v: v for v in pattern.free if v is not _PLACE}
            if (binding := triggers.match(pattern, term, fixed)) is not None:
                value = make("apply", inputs, binding.get(_PLACE, place))
                return make("eq", value, ONE) if is_event else value
        return None

    result = normal(rewrite(body, leaf))
    return None if moves(result) else result


def _reads(rule: Term, inputs: Term) -> Term:
    """The condition that the rule reads member `_PLACE`."""
    conditions = [
        build("eq", _PLACE, term.args[1])
        for term in visible([rule], "apply", under_binders=True)
        if term.args[0] is inputs
    ]
    conditions += [
        build("member", _PLACE, term.args[0])
        for term in visible([rule], "sum", "prod", "maximum", "all")
        if term.args[0].op == "range"
        and any(t.op == "apply" and t.args[0] is inputs and t.loose for t in subterms(term))
    ]
    return build("or", *conditions)


def _owner(target: Term, rule: Term, inputs: Term) -> Term:
    """Which member of the new family each member of the old one belongs to."""
    if places := _places(target):
        owner = places[-1]
        for place in places[-2::-1]:
            reads = _reads(normal(substitute(rule, {_MEMBER: place})), inputs)
            owner = build("if", reads, place, owner)
        return owner
    read = [t.args[1] for t in visible([rule], "apply") if t.args[0] is inputs]
    solved = poly.root(build("sub", read[0], _PLACE), _MEMBER) if read else None
    return solved if solved is not None and solved.sort is INT else _PLACE


def _alike(setting: Setting, goal: Goal) -> Theorem | None:
    """A member equals the rule's value, which differs from it by guards that are all true."""
    prover, links = setting.prover, []
    if goal.target.op == "eq":
        sides = (visible([s], "sum", "prod", "maximum", "all") for s in goal.target.args)
        for a, b in zip(*sides, strict=False):
            same = build("eq", a, b)
            links.append(prover.prove(goal.aiming(same), Effort.SIDE))
    facts = [*filter(None, links), *(f for f in goal.facts if f.conclusion.op != "all")]
    return identity(prover, goal.target, facts)


def _regroupings(setting: Setting, target: Term) -> Iterator[Theorem]:
    for fact in families(setting):
        family, inputs = fact.conclusion, _inputs(fact.conclusion)
        places = _places(target)
        members = [value_at(target.args[1], place, W) for place in places or [_MEMBER]]
        expressed = [rule for m in members if (rule := _expressed(family, m)) is not None]
        if len(expressed) < len(members):
            continue
        rule = expressed[-1]
        for place, earlier in zip((places or [])[-2::-1], expressed[-2::-1], strict=True):
            rule = build("if", build("eq", _MEMBER, place), earlier, rule)
        owner = over(_PLACE, _owner(target, rule, inputs))
        with suppress(KernelError):  # an unknown function need not be measurable
            law = rules.regrouped(family, target, owner, inputs, abstract([_MEMBER], rule))
            goal = setting.plain.knowing(fact)
            if found := apply_by(setting.prover, law, goal, lambda part: _alike(setting, part)):
                yield found


def independent(setting: Setting, target: Term) -> Theorem | None:
    """A formula `independent(...)`, from one among the facts."""
    if found := known(setting.goal.aiming(target)):
        return found
    return next((t for t in _regroupings(setting, target) if t.conclusion is target), None)


def separated(setting: Setting, parts: Sequence[Term]) -> Iterator[tuple[list[Term], list[Term]]]:
    """Ways to put the factors of a product into two groups that share no member of a family."""
    for fact in families(setting):
        inputs = _inputs(fact.conclusion)
        rules_ = [_expressed(fact.conclusion, part) for part in parts]
        reads = [{t for t in subterms(r) if inputs in t.args} for r in rules_ if r is not None]
        if len(reads) < len(parts):
            continue
        shared = reads[0]
        for _ in parts:
            shared = shared.union(*(read for read in reads if read & shared))
        first = [part for part, read in zip(parts, reads, strict=True) if read & shared]
        if 0 < len(first) < len(parts):
            yield first, [part for part in parts if part not in first]
