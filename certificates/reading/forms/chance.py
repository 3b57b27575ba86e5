"""Probability as it is written: X stands for its value at an outcome that is never named.

A term in which `NOW` is free is random. An expectation binds it, and so does "almost surely".
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from certificates.language import limits
from certificates.language.definedness import finiteness
from certificates.language.models import DIMENSION, PROBABILITIES, spaces
from certificates.language.normal import normal
from certificates.language.sorts import (
    BOOL,
    INT,
    OUTCOME,
    REAL,
    VECTOR,
    DomainSort,
    Sort,
    TableSort,
    is_random,
)
from certificates.language.statements import Hypothesis, Statement, definitions_in
from certificates.language.terms import (
    TRUE,
    ZERO,
    NoRoom,
    Term,
    abstract,
    conjunction,
    conjuncts,
    make,
    number,
    room_for,
    subterms,
    variable,
)
from certificates.reading.forms import Unreadable

NOW = variable("·outcome", OUTCOME)
OUTCOMES = make("every", data=OUTCOME)
PLACE = variable("·place", INT)
"""The index of a family that is written as a list, such as `independent(X, Y)`."""
FINITE = "finite_expectations"


def value_of(function: Term, *arguments: Term) -> Term:
    """f(x) for an unknown f. With no arguments, the value of a random variable or an event."""
    clipped = (a if a.sort in (BOOL, INT, REAL) else make("clip", a) for a in arguments)
    return make("apply", function, *clipped, *[NOW] * is_random(function.sort))


def _over_outcomes(op: str, *bodies: Term) -> Term:
    return make(op, OUTCOMES, *(abstract([NOW], body) for body in bodies))


def expectation(body: Term, given: Term | None = None) -> Term:
    if given is not None:
        return _over_outcomes("expect_given", body, given)
    return _over_outcomes("mean" if body.sort is VECTOR else "expect", body)


def probability(event: Term, given: Term | None = None) -> Term:
    return (
        _over_outcomes("chance_given", event, given) if given else _over_outcomes("chance", event)
    )


def variance(body: Term) -> Term:
    return _over_outcomes("variance", body)


def covariance(first: Term, second: Term) -> Term:
    return _over_outcomes("covariance", first, second)


def integrable(body: Term) -> Term:
    return _over_outcomes("integrable", make("norm", body) if body.sort is VECTOR else body)


def almost_surely(condition: Term) -> Term:
    return _over_outcomes("all", condition)


def _as_value(member: Term) -> Term:
    return make("indicator", member) if member.sort is BOOL else member


def independent_family(index: Term, domain: Term, member: Term) -> Term:
    """That the members are mutually independent. An event counts as its indicator."""
    return make("independent", domain, abstract([index, NOW], _as_value(member)))


def independent(members: Sequence[Term]) -> Term:
    if len(members) < 2:
        raise Unreadable("independence is of two or more, or of a family: X(i) for i in range(n)")
    family = _as_value(members[-1])
    for i, member in reversed(list(enumerate(members[:-1]))):
        family = make("if", make("eq", PLACE, number(i)), _as_value(member), family)
    return independent_family(PLACE, make("range", ZERO, number(len(members))), family)


def as_condition(formula: Term) -> Term:
    """A formula that stands alone: each comparison of random things holds almost surely."""
    if NOW not in formula.free:
        return formula
    random = [part for part in formula.args if NOW in part.free]
    match formula.op, formula.args:
        case "and", parts if len(random) < len(parts) or any(p.op in _LOGIC for p in parts):
            return make("and", *map(as_condition, parts))
        case "any", (domain, _) if domain.op == "range" or domain.data is INT:
            raise Unreadable(_TWO_READINGS)
        case (("eq" | "ne"), (a, b)) if a.sort is BOOL and len(random) == 1 and a.free and b.free:
            raise Unreadable(_TWO_READINGS)
        case (("all" | "any") as op, (domain, function)) if NOW not in domain.free:
            return make(
                op, domain, make("lambda", as_condition(function.args[0]), data=function.data)
            )
        case (("or" | "implies" | "if") as op, parts) if (
            len(random) == 1 if op == "or" else NOW not in parts[0].free
        ):
            return make(op, *map(as_condition, parts))
        case (("or" | "implies" | "if" | "not"), _):
            raise Unreadable(_TWO_READINGS)
    return almost_surely(formula)


_TWO_READINGS = (
    "this may speak of each outcome, or of what holds almost surely; write "
    "almost_surely(...) around the whole, or around each part"
)
_LOGIC = ("and", "or", "not", "implies", "if", "all", "any")


def completed(statement: Statement) -> Statement:
    """The statement, with the hypothesis that each expectation written in it is finite.

    One that uses the word `integrable` says for itself which are.
    """
    if not any(map(spaces, statement.terms)):
        return statement
    for v in (*statement.parameters, *statement.witnesses):
        if v.name in (PROBABILITIES.name, DIMENSION.name):
            raise Unreadable(f"{v.name} names a part of each instance here; choose another name")
    written = [*(h.term for h in statement.hypotheses), statement.conclusion]
    parts = list(subterms(*written, *(d.body for d in definitions_in(*written))))
    if any(part.op == "every" and is_random(part.data) for part in parts):
        raise Unreadable("a random variable or an event must be a parameter of the statement")
    if OUTCOMES in parts:
        _check_null_sets(statement)
    finite = conjunction(dict.fromkeys(p for term in written for p in conjuncts(finiteness(term))))
    if finite is TRUE or any(part.op == "integrable" for part in parts):
        return statement
    if any(hypothesis.name == FINITE for hypothesis in statement.hypotheses):
        raise Unreadable(f"{FINITE} is assumed without being written; choose another name")
    implicit = Hypothesis(FINITE, make("checked", finite))
    return replace(statement, hypotheses=(*statement.hypotheses, implicit))


def _check_null_sets(statement: Statement) -> None:
    """The kernel reads "almost surely" as "at every outcome". That is the same thing once the
    exceptional outcomes are removed, which can be done for countably many assumptions only."""
    try:
        with room_for(50 * limits.READING):
            is_countable = _is_countable(normal(statement.formula), 1, 0)
    except NoRoom:
        raise Unreadable("this statement is too large once its sums are written out") from None
    if not is_countable:
        raise Unreadable(
            "this assumes something almost surely for each of uncountably many values; "
            "put almost_surely(...) around the whole of all(...)"
        )


def _has_few(sort: Sort) -> bool:
    return (sort.entry if isinstance(sort, TableSort) else sort) in (INT, BOOL)


@cache
def _is_countable(term: Term, sign: int, many: int) -> bool:
    """`sign` is 1 for what is to be shown, -1 for what is assumed, and 0 for both. Bit i of `many`
    is set if the assumptions are made for uncountably many values of de Bruijn index i."""
    match term.op, term.args:
        case "all", (Term(sort=DomainSort(member)) as domain, Term("lambda", (body,))):
            if member is OUTCOME and sign != 1 and term.loose & many:
                return False
            is_many = not _has_few(member) and (sign != 1 or many != 0)
            return _is_countable(domain, 0, many) and _is_countable(body, sign, many << 1 | is_many)
        case "lambda", (body,):
            for _, sort in term.data:
                many = many << 1 | (not _has_few(sort))
            return _is_countable(body, 0, many)
    signs = {"not": [-sign], "implies": [-sign, sign]}.get(term.op)
    signs = signs or [sign if term.op in ("and", "or") else 0] * len(term.args)
    return all(_is_countable(part, s, many) for part, s in zip(term.args, signs, strict=True))
