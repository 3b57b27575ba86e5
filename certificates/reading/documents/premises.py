"""What a link may assume, and the statement that it makes under some of those assumptions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from keyword import iskeyword

from certificates.language.definedness import defined
from certificates.language.normal import normal
from certificates.language.sorts import INT, REAL, FunctionSort
from certificates.language.statements import Hypothesis, Statement
from certificates.language.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    abstract,
    conjunction,
    conjuncts,
    make,
    substitute,
    subterms,
    variable,
)
from certificates.printing.printer import opened
from certificates.reading.documents.facts import Fact
from certificates.reading.documents.readings import Formula, Reading
from certificates.reading.documents.realness import doubtful_letters
from certificates.reading.documents.stand_ins import Role, filled, shown
from certificates.reading.documents.trees import tree
from certificates.reading.documents.uses import symbol
from certificates.reading.scope import NOTATION, PYTHON

_PLURALS = {
    "is a vector": "are vectors",
    "is a matrix": "are matrices",
    "is not random": "are not random",
    "is random, and the expectations are finite": "are random, and the expectations are finite",
}
_COUNTS = frozenset("n m d K N T".split())
_JUMPS = {"floor", "ceil", "floordiv", "mod", "if"}


@dataclass(frozen=True)
class Premise:
    key: str
    """The fact's position, or the name of the unknown that is taken to be positive."""
    text: str
    formula: Formula
    fact: Fact | None = None
    is_guess: bool = False
    """Whether it is a sign that neither the paper nor custom gives."""
    is_count: bool = False
    """Whether it says that a count is at least 1."""


@dataclass(frozen=True)
class Stated:
    statement: Statement
    """Over names that a claims file can hold."""
    names: dict[Term, Term]
    terms: tuple[Term, ...]
    """Its hypotheses and its conclusion, over the link's own unknowns."""
    assuming: tuple[str | int, ...]
    """A fact of the paper's is given by its position among the link's."""


def _positive(term: Term, unknown: Term) -> Term:
    """That the unknown is positive wherever the term uses it."""
    if unknown not in term.free:
        return TRUE
    if not isinstance(unknown.sort, FunctionSort):
        return make("gt", unknown, ZERO)
    if term.op == "apply" and term.args[0] is unknown:
        return make("gt", term, ZERO)
    found = [_positive(arg, unknown) for arg in term.args if arg.op != "lambda"]
    if term.args[-1].op == "lambda" and unknown in (function := term.args[-1]).free:
        inside = make("lambda", _positive(function.args[0], unknown), data=function.data)
        found.append(make("all", term.args[0], inside))
    return conjunction(dict.fromkeys(part for one in found for part in conjuncts(one)))


def premises(reading: Reading, goal: Formula) -> Iterator[Premise]:
    """The paper's own facts, and then the sign of each letter."""
    for at, fact in enumerate(reading.link.facts if reading.other != "limits" else ()):
        is_wanted = not fact.defines or fact.source in ("given", "equation")
        if is_wanted and (formula := reading.fact(fact)):
            yield Premise(str(at), str(fact), formula, fact)
    uses, roles = reading.link.uses, reading.unknowns.roles
    letters = [v for v in goal.term.free if roles.get(v.name) in ("letter", "size", "opaque")]
    usual = {v for v in letters if uses.is_usually_positive(v.name) or roles[v.name] == "size"}
    usual -= {v for v in usual if any(_may_be_negative(v.name, f) for f in reading.link.facts)}
    usual -= {v for v in usual if v.name in reading.unknowns.words}
    usual = set() if reading.other == "limits" else usual
    for letter in sorted(letters, key=lambda v: (v not in usual, v.name)):
        text = filled(letter.name, "·" * letter.name.count("#")) + " > 0"
        formula = Formula(_positive(goal.term, letter), (), ())
        is_guess = letter not in usual or _is_sign_of(goal.term, letter)
        yield Premise(letter.name, text, formula, is_guess=is_guess)
    for count in sorted(v.name for v in usual if v.name in _COUNTS and v.sort is REAL):
        formula = Formula(make("ge", variable(count, REAL), ONE), (), ())
        is_guess = _is_sign_of(goal.term, variable(count, REAL))
        yield Premise(text := f"{count} >= 1", text, formula, is_guess=is_guess, is_count=True)
    for term, is_raised in dict.fromkeys(_complements(goal.term)):
        if term.free and (is_raised or term.free <= usual):
            formula = Formula(make("gt", term, ZERO), (), ())
            yield Premise(text := shown(formula.term, roles), text, formula)


def _is_sign_of(goal: Term, letter: Term) -> bool:
    """Whether the link says no more than that, so that custom would beg the question."""
    return letter in goal.args and goal.free == {letter} and not all(a.free for a in goal.args)


def _may_be_negative(name: str, fact: Fact) -> bool:
    """Whether the fact bounds the letter by a negative number, or from above by 0."""
    pairs = (fact.left, fact.right, ("<", r"\le")), (fact.right, fact.left, (">", r"\ge"))
    return any(
        tree(own).kind == "letter"
        and symbol(tree(own)) == name
        and (bound.startswith("-") or (bound == "0" and fact.relation in below))
        for own, bound, below in pairs
    )


def _complements(goal: Term) -> Iterator[tuple[Term, bool]]:
    """Each 1 - x that divides or is raised to a variable power, and whether it is raised."""
    for term in subterms(goal):
        is_raised = term.op in ("pow", "real_pow") and term.args[1].op != "number"
        part = term.args[0] if is_raised else term.args[1] if term.op == "div" else None
        if part is not None and part.op == "sub" and part.args[0] is ONE and not part.loose:
            yield part, is_raised


def _plain(condition: Term) -> Iterator[Term]:
    """Conditions that imply this one. A power with a real exponent gets a positive base."""
    if normal(condition) is TRUE or not condition.free:
        return
    match condition.op, condition.args:
        case "and", parts:
            yield from (plain for part in parts for plain in _plain(part))
        case "or", (first, second) if not first.free:
            yield from _plain(second)
        case "or", (first, *_) if first.op in ("gt", "or"):
            yield from _plain(first)
        case "all", (members, function):
            indices, body = opened(function)
            for part in _plain(body):
                is_fixed = part.free.isdisjoint(indices)
                yield part if is_fixed else make("all", members, abstract(indices, part))
        case _:
            yield condition


def domain(term: Term) -> list[Term]:
    """Conditions under which the term has a value."""
    return list(dict.fromkeys(_plain(defined(term))))


def setting(formulas: Sequence[Formula]) -> list[Term]:
    """What holds by the nature of these formulas' terms, and that their ranges run forwards."""
    noted = (term for formula in formulas for term in (*formula.ranges, *formula.truths))
    return [term for term in dict.fromkeys(noted) if normal(term) is not TRUE]


def carries_over(reading: Reading, goal: Formula) -> bool:
    """Whether a proof for all finite sets is one for infinite sets too, by passing to the limit."""
    is_open = goal.term.op in ("lt", "gt", "ne")
    folds = [term for term in subterms(goal.term) if term.args and term.args[-1].op == "lambda"]
    jumps = (term for term in subterms(goal.term) if term.op in _JUMPS)
    is_jumpy = any(fold in folds for term in jumps for fold in subterms(term.args[0]))
    return not (reading.unknowns.is_endless and folds and (is_open or is_jumpy))


def _identifiers(unknowns: Sequence[Term]) -> dict[Term, Term]:
    names: dict[str, Term] = {}
    for unknown in unknowns:
        stem = "_".join(re.findall(r"[A-Za-z0-9]+", unknown.name.replace("ᵀ", " T ")))[:30]
        stem = stem if stem[:1].isalpha() else f"v{stem}"
        is_reserved = iskeyword(stem) or stem in NOTATION or stem in PYTHON or stem == "pi"
        name, count = stem + "_" * is_reserved, 1
        while name in names:
            name = f"{stem}_{(count := count + 1)}"
        names[name] = unknown
    return {unknown: variable(name, unknown.sort) for name, unknown in names.items()}


def _condition(term: Term, roles: Mapping[str, Role]) -> str:
    if any(inner.op in ("holds_near", "differentiable") for inner in subterms(term)):
        return "the derivatives exist"
    is_size = all(roles.get(v.name) == "size" for v in term.free)
    return "no set is empty" if is_size else shown(term, roles)


def stated(
    reading: Reading, goal: Formula, chosen: Sequence[Premise], is_geometric: bool = False
) -> Stated:
    roles, formulas = reading.unknowns.roles, [*(p.formula for p in chosen), goal]
    natural = [*setting(formulas), *(reading.geometry(goal) if is_geometric else ())]
    terms: list[Term] = []
    for term in (*natural, *(premise.formula.term for premise in chosen)):
        terms += [*domain(term), term]
    terms = list(dict.fromkeys([*terms, *domain(goal.term)]))
    unknowns = [term for term in subterms(goal.term, *terms) if term.op == "variable"]
    names = _identifiers(unknowns)
    hypotheses = (Hypothesis(f"h{i}", substitute(t, names)) for i, t in enumerate(terms, 1))
    conclusion = substitute(goal.term, names)
    statement = Statement(tuple(names.values()), tuple(hypotheses), (conclusion,))
    conditions = [_condition(term, roles) for term in domain(goal.term) if term not in natural]
    whole = [
        filled(v.name, "·" * v.name.count("#"))
        for v in unknowns
        if roles[v.name] == "letter"
        and INT in (v.sort, isinstance(v.sort, FunctionSort) and v.sort.result)
    ]
    ranges = [term for term in dict.fromkeys(goal.ranges) if normal(term) is not TRUE]
    assuming: list[str | int] = [
        *map(reading.link.facts.index, reading.definitions),
        *(int(premise.key) if premise.fact else premise.text for premise in chosen),
        *_listed("its terms are defined", conditions),
        *_listed("no range runs backwards", [shown(term, roles) for term in ranges]),
        *_listed("these are integers", whole),
        *_listed("these are real numbers", doubtful_letters(*reading.link.parts)),
        *grouped(reading.notes),
    ]
    return Stated(statement, names, (*terms, goal.term), tuple(assuming))


def grouped(notes: Sequence[str]) -> list[str]:
    """With one line for all the letters of which the same is said."""
    said: dict[str, list[str]] = {}
    for note in notes:
        letter, _, words = note.partition(" ")
        said.setdefault(words if words in _PLURALS else note, []).append(letter)
    return [
        f"{', '.join(names)} {_PLURALS[words] if names[1:] else words}"
        if words in _PLURALS
        else words
        for words, names in said.items()
    ]


def _listed(lead: str, items: Sequence[str]) -> list[str]:
    return [f"{lead}: {', '.join(dict.fromkeys(items))}"] if items else []
