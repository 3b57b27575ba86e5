"""Instances of quantified formulas, at the terms that stand where their variables do."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build
from certificates.language.operators import PRIMITIVE_FUNCTIONS
from certificates.language.sorts import BOOL, INT, Scalar, fits
from certificates.language.terms import ONE, TRUE, ZERO, Term, conjuncts, number, subterms
from solvers.prover.goals import Goal
from solvers.prover.tactics.logic.deduction import member_sort

_POSITIONAL = ("pow", *PRIMITIVE_FUNCTIONS)
_RECENT = 3
CLOSE, NEAR, WIDE = 1, 2, 3
"""How many generations of instances are made."""
_MOST = {CLOSE: 60, NEAR: 200, WIDE: 500}


@cache
def _quantifiers(formula: Term, holds: bool) -> tuple[tuple[Term, bool], ...]:
    """The outermost `all`s of a formula, each with the truth value at which it would help."""
    match formula.op, formula.args:
        case "all", _:
            return ((formula, holds),)
        case "not", (inner,):
            return _quantifiers(inner, not holds)
        case "implies", (premise, conclusion):
            return _quantifiers(premise, not holds) + _quantifiers(conclusion, holds)
    signs = (holds,) if formula.op in ("and", "or") else (True, False)
    parts = formula.args if is_interpreted(formula) else ()
    return tuple(dict.fromkeys(q for p in parts for s in signs for q in _quantifiers(p, s)))


def _family(table: Term) -> Hashable:
    """Tables that may well be equal are of one family."""
    return (table.op, table.data) if table.op in ("variable", "field") else table.sort


def _slots(term: Term) -> Iterator[tuple[Hashable, Term]]:
    """The operands that a quantified variable could stand for, each with its position."""
    match term.op, term.args:
        case (("read" | "apply"), (head, *operands)):
            for i, operand in enumerate(operands):
                yield (_family(head), i), operand.args[0] if operand.op == "clip" else operand
        case "range", (_, stop):
            yield "stop", stop
        case "lt", (index, stop) if index.sort is INT and stop.op != "number" and not stop.loose:
            yield ("below", stop), index
        case op, operands if op in _POSITIONAL and not is_interpreted(term):
            for i, operand in enumerate(operands):
                yield (op, i), operand


@cache
def _offered(formula: Term) -> tuple[tuple[Hashable, Term], ...]:
    """The closed terms of a formula by position, leaving out what a chosen element is made of."""
    found: dict[tuple[Hashable, Term], None] = {}
    seen, stack = set[Term](), [formula]
    while stack:
        term = stack.pop()
        if term in seen:
            continue
        seen.add(term)
        found |= {(slot, t): None for slot, t in _slots(term) if not t.loose}
        if not term.loose and term.op in ("variable", "counter", "apply", "record", "field"):
            found[term.sort, term] = None
        if term.op == "counter" and not term.loose:
            found["chosen", term] = None
            found |= {(("below", stop), term): None for stop in term.args[0].args[1:]}
        else:
            stack.extend(reversed(term.args))
    return tuple(found)


@cache
def _wanted(quantifier: Term) -> tuple[tuple[Hashable, int], ...]:
    """The positions in which the variable stands, each with the constant added to it there."""
    domain, function = quantifier.args
    found: dict[tuple[Hashable, int], None] = {}
    seen: set[tuple[Term, int]] = set()

    def visit(term: Term, x: int) -> None:
        if not term.loose >> x & 1 or (term, x) in seen:
            return
        seen.add((term, x))
        for slot, operand in _slots(term):
            match operand:
                case Term("bound", _, (index, _)) if index == x:
                    found[slot, 0] = None
                case Term("add", (Term("bound", _, (i, _)), Term("number", _, c, Scalar.INT))):
                    if i == x:
                        found[slot, int(c)] = None
        for arg in term.args:
            visit(arg, x + len(term.data) if term.op == "lambda" else x)

    visit(function.args[0], 0)
    if domain.op == "range":
        found[("below", domain.args[1]), 0] = None
    if not found or member_sort(domain) not in (INT, Scalar.REAL):
        found[member_sort(domain), 0] = None
    return tuple(found)


class _Saturation:
    def __init__(self, goal: Goal, reach: int) -> None:
        self.goal, self.wide = goal, reach == WIDE
        self.deepest, self.most = reach, _MOST[reach]
        self.units = {fact.conclusion: fact for fact in goal.facts}
        self.found: list[Theorem] = []
        self.terms: dict[Hashable, dict[Term, int]] = {}
        """By position, the terms met there, and how many instances away from the goal each is."""
        self.ages: dict[Term, int] = {}
        self.universals: dict[Term, int] = {}
        self.done: set[tuple[Term, Term | None]] = set()

    def offer(self, slot: Hashable, term: Term, age: int) -> None:
        age = self.ages.setdefault(term, age)
        self.terms.setdefault(slot, {}).setdefault(term, age)
        if slot == "chosen":
            self.choose(term.args[0], term.args[1], age)

    def choose(self, domain: Term, function: Term, age: int) -> None:
        chosen = build("counter", domain, function)
        if (chosen, None) not in self.done and age <= self.deepest:
            self.done.add((chosen, None))
            self.ages.setdefault(chosen, age)
            self.add(rules.worst_case(domain, function), age)

    def scan(self, formula: Term, holds: bool, age: int, relevant: bool = True) -> None:
        for quantifier, sign in _quantifiers(formula, holds):
            if sign:
                self.universals.setdefault(quantifier, age)
            elif relevant:
                self.choose(quantifier.args[0], quantifier.args[1], age)

    def feed(self, formula: Term, age: int) -> None:
        for slot, term in _offered(formula):
            self.offer(slot, term, age)

    def add(self, theorem: Theorem, age: int) -> None:
        """Keep a new instance. Its own quantifier is no news, so only the rest is looked into."""
        match theorem.conclusion:
            case Term("implies", (Term("all") as own, body)) if own in self.universals:
                holds = True
            case Term("implies", (body, Term("all"))) | Term("not", (body,)):
                holds = False
            case body:
                holds = True
        self.found.append(self.detached(theorem))
        if body.op != "all" or not holds:
            self.feed(
                body.args[1] if body.op == "implies" and body.args[1].op != "all" else body, age
            )
        self.scan(body, holds, age)

    def detached(self, theorem: Theorem) -> Theorem:
        while theorem.conclusion.op == "implies":
            parts = conjuncts(theorem.conclusion.args[0])
            if not all(part in self.units for part in parts):
                return theorem
            theorem = rules.modus_ponens(theorem, rules.join(*map(self.units.__getitem__, parts)))
        for part in rules.split(theorem):
            self.units.setdefault(part.conclusion, part)
        return theorem

    def candidates(self, quantifier: Term, age: int) -> Iterator[tuple[Term, int]]:
        domain = quantifier.args[0]
        sort, offered = member_sort(domain), False
        for slot, offset in _wanted(quantifier):
            for term, own in list(self.terms.get(slot, {}).items()):
                if fits(term.sort, sort):
                    offered = True
                    yield (build("add", term, number(-offset)), own + 1) if offset else (term, own)
        is_unplaced = _wanted(quantifier) == ((INT, 0),)
        if is_unplaced:
            yield ZERO, 1
        if sort is not INT or not offered or is_unplaced:
            yield from ((hint, 1) for hint in self.goal.hints[::-1] if fits(hint.sort, sort))
        if domain.op == "range" and self.wide and not offered:
            yield from ((domain.args[0], 2), (build("sub", domain.args[1], ONE), 2))
        if sort is BOOL:
            yield from ((TRUE, age), (build("not", TRUE), age))

    def run(self) -> None:
        for oldest in range(self.deepest):
            growing = True
            while growing and len(self.found) < self.most:
                before = len(self.found)
                for quantifier, age in list(self.universals.items()):
                    for term, own in self.candidates(quantifier, age):
                        fresh = (quantifier, term) not in self.done
                        if own <= oldest and fresh and len(self.found) < self.most:
                            self.done.add((quantifier, term))
                            domain, function = quantifier.args
                            self.add(rules.instance(domain, function, term), max(age, own + 1))
                growing = len(self.found) > before


def with_instances(goal: Goal, leads: Sequence[Theorem] = (), reach: int = NEAR) -> Goal:
    """The goal, knowing `leads` and instances at the terms of the target and the leads.

    At the widest reach, the terms of every fact count too.
    """
    recent = [fact.conclusion for fact in goal.facts[-_RECENT:]]
    goal = goal.knowing(*leads)
    if not any(term.op in ("all", "counter") for term in subterms(*goal.formulas)):
        return goal
    state, wide = _Saturation(goal, reach), reach == WIDE
    state.feed(goal.target, 0)
    state.scan(goal.target, False, 0)
    for lead in leads:
        state.feed(lead.conclusion, 0)
        state.scan(lead.conclusion, True, 0)
    for formula in reversed(goal.formulas[1:]):
        state.scan(formula, True, 1 if wide else 0, relevant=wide or formula in recent)
        if formula.op == "all":
            continue
        if wide:
            state.feed(formula, 1)
        elif formula.op == "lt":
            for slot, term in _slots(formula):
                if term in state.ages or term in goal.hints[-_RECENT:]:
                    state.offer(slot, term, 1)
    state.run()
    instances = Goal(goal.target).knowing(*map(state.detached, state.found))
    return Goal(goal.target, instances.facts, goal.hints).knowing(*goal.facts)
