"""Sums, products, extrema and expectations, each as a fold over a finite range.

A set is listed by an unknown function, and an expectation is a sum with unknown weights. Finitely
many expectations are always those of some finite distribution (Richter's theorem), so what holds
for all weights holds on every probability space. An integral is such a sum too.
"""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from certificates.language.sorts import BOOL, INT
from certificates.language.terms import ONE, ZERO, Term, conjunction, make
from certificates.reading.documents import words
from certificates.reading.documents.place import Name, Outcome, Place, is_vague
from certificates.reading.documents.spelling import family, spelled
from certificates.reading.documents.uses import MOMENTS, is_capital
from certificates.reading.documents.words import Index, Value
from certificates.reading.latex.tokens import LatexError
from certificates.reading.latex.tree import Node, walk

_Place = TypeVar("_Place", bound=Place)
_MEASURES = "mu", "nu", "lambda", "pi", "P", "P_bb", "Q"
_CONSTANTS = "c", "C", "alpha", "beta", "epsilon", "varepsilon"
_LEVELS = "t", "lambda", "epsilon", "varepsilon", "delta", "n"
"""Beside a term such as S_n, these are taken as parameters."""
FOLDS = {"sum": "sum", "prod": "prod", "all": "all"}
FOLDS |= {"max": "maximum", "sup": "maximum", "min": "minimum", "inf": "minimum"}


def _plus(term: Term, step: int) -> Term:
    return make("add", term, ONE) if step else term


def _bounds(place: Place, node: Node) -> tuple[Term, Term] | None:
    """The start and the stop of a range of integers."""
    letter, where, body = node.parts
    subscripts = (i.free for one in walk(body) if one.kind == "letter" for i in one.parts)
    is_counted = node.text in ("sum", "prod") or any(letter.name in free for free in subscripts)
    if letter.parts or not where.parts or any(n.text == r"\infty" for n in walk(where)):
        return None
    match where.parts[0].parts if where.parts[0].kind == "chain" else ():
        case (_, Node("sign", r"\in"), Node("brackets", "[]", (size,))):
            start, stop = ONE, _plus(_rounded(place.term(size), "floor"), 1)
        case (low, Node("sign", "<" | r"\le") as first, _, Node(_, "<" | r"\le") as last, high) if (
            is_counted
        ):
            start = _rounded(place.term(low), "floor" if first.text == "<" else "ceil")
            stop = _rounded(place.term(high), "ceil" if last.text == "<" else "floor")
            start, stop = _plus(start, first.text == "<"), _plus(stop, last.text != "<")
        case _:
            return None
    place.unknowns.ranges.append(make("le", start, stop))
    return start, stop


def _rounded(term: Term, way: str) -> Term:
    return term if term.sort is INT else make(way, term)


def _entered(place: Place, node: Node) -> tuple[Place, Index, Term | None]:
    """The place under a binder, its index, and the condition on that index."""
    letter, where, _ = node.parts
    at = place.unknowns.index()
    name = letter.parts[0].text if letter.parts else letter.text
    others = {key: value for key, value in place.members.items() if key != name}
    inner = replace(place, indices=(*place.indices, at), members=others)
    try:
        if bounds := _bounds(place, node):
            inner = inner.binding(letter, at)
            tests = [inner.term(test, BOOL) for test in where.parts[1:]]
            return (
                inner,
                Index(at, make("range", *bounds), name),
                conjunction(tests) if tests else None,
            )
    except LatexError:
        pass
    own = {letter.text: "·", name: "·"}
    domain, arguments = place.text_name(_set_of(where), own)
    if not domain:
        place.note("sums and extrema with no range all run through one finite set")
    if node.text in ("sum", "prod") and any(inner.text == r"\infty" for inner in walk(where)):
        place.note("the series converge absolutely")
    if re.search(r"cyc|sym", where.latex or node.latex[:20]):
        node.refuse("this sum runs over permutations of its letters")
    fixed = (where.free & node.parts[2].free) - {name, letter.name, *place.bound, *place.members}
    for other in sorted(fixed - {letter.text}) if letter.text[0] != "(" else ():
        place.note(f"{other} is fixed in the range {spelled(where)}")
    place.unknowns.is_endless = True
    size = place.unknowns.unknown(f"|{domain or 'range'}|", arguments, "size", INT)
    member: Name = f"{domain or 'range'}[#]", (*arguments, at)
    members = {**others, name: member}
    if letter.parts:  # both in x_i \in S and in \lambda_i \in S
        members[letter.text] = f"{letter.text} of {member[0]}", member[1]
    bound = {key: value for key, value in place.bound.items() if key != name}
    inner = replace(inner, members=members, bound=bound)
    for test in where.parts:
        with suppress(LatexError):
            place.unknowns.truths += [inner.term(test, BOOL)] if _is_bound(test) else []
    return inner, Index(at, make("range", ZERO, size), name), None


def _is_bound(test: Node) -> bool:
    """Whether it only compares letters and numbers. Other conditions are just part of a name."""
    is_plain = all(side.kind in ("letter", "number") for side in test.parts[::2])
    return test.kind == "chain" and is_plain and not is_vague(test)


def _set_of(where: Node) -> Node:
    match where.parts:
        case [Node("chain", _, (_, Node("sign", r"\in"), members))]:
            return members
    return Node("brackets", r"\{\}", where.parts) if where.parts else where


def _weighed(place: Place, value: Value, index: Index, weight: Term) -> Value:
    place.unknowns.close(index)
    weighed = words.scaled(words.as_words(value), lambda c: words.times(weight, c))
    return place.settled(tuple(replace(m, indices=(index, *m.indices)) for m in weighed))


def integral(place: Place, node: Node) -> Value:
    """If the integrand does not show the variable, then all but its constants depend on it."""
    letter, where, body = node.parts
    is_measure = letter.text in _MEASURES
    if letter.parts or (is_capital(letter.text) and not is_measure):
        return place.opaque(node)
    unknowns, at = place.unknowns, place.unknowns.index()
    domain, arguments = place.text_name(where, {letter.text: "·"})
    domain, outcomes = domain + f" d{letter.text}" * is_measure, place.outcomes
    if is_measure or letter.text not in body.free:
        leaves = list(_leaves(body, True))
        fixed = [leaf for leaf in leaves if leaf.name in _CONSTANTS or leaf.name in place.bound]
        for leaf in (leaf for leaf in fixed if leaf.name in _CONSTANTS):
            place.note(f"{leaf.name} is constant under the integral")
        varying = frozenset(spelled(leaf) for leaf in leaves if leaf not in fixed)
        outcomes = *outcomes, Outcome(domain.replace("#", "·"), at, varying)
        if arguments:
            return place.opaque(node)
    else:
        plain = {leaf.text for leaf in _leaves(body, True) if leaf.kind == "letter"} & body.free
        for other in sorted(plain - {letter.text, "e", "pi", *place.bound, *place.members}):
            if not place.uses.is_usually_positive(other):
                place.note(f"{other} is constant under the integral")
    size = unknowns.unknown(f"|∫ {domain}|", arguments, "outcomes", INT)
    weight = unknowns.unknown(f"weight in ∫ {domain} no. #", (*arguments, at), "weight")
    member: Name = f"point in ∫ {domain} no. #", (*arguments, at)
    inner = replace(
        place,
        indices=(*place.indices, at),
        outcomes=outcomes,
        members={**place.members, letter.text: member},
        bound={key: value for key, value in place.bound.items() if key != letter.text},
    )
    for test in where.parts if where.parts and where.parts[0].kind == "chain" else ():
        for low, high in itertools.combinations(test.parts[::2], 2):
            if spelled(high) == "- ∞" or spelled(low) == "∞":
                node.refuse("this range runs backwards")
            if not (is_vague(low) or is_vague(high)):
                noted = unknowns.truths if letter.text in (low.text, high.text) else unknowns.ranges
                noted.append(make("le", inner.term(low), inner.term(high)))
                if noted is unknowns.ranges and set(place.indices) & noted[-1].free:
                    node.refuse("this range may run backwards")
    place.note("the integrals exist")
    return _weighed(place, inner.value(body), Index(at, make("range", ZERO, size), "k"), weight)


def fold(place: Place, node: Node) -> Value:
    op = FOLDS[node.text]
    inner, index, test = _entered(place, node)
    body = inner.term(node.parts[2], BOOL) if op == "all" else inner.value(node.parts[2])
    place.unknowns.close(index)
    if not isinstance(body, Term):
        if op != "sum":
            return place.opaque(node)
        kept = words.scaled(body, lambda c: c if test is None else make("if", test, c, ZERO))
        return tuple(replace(one, indices=(index, *one.indices)) for one in kept)
    if test is not None:
        if op in ("maximum", "minimum"):
            return place.opaque(node)
        neutral = ZERO if op == "sum" else ONE
        body = make("implies", test, body) if op == "all" else make("if", test, body, neutral)
    return index.over(op, body)


def _leaves(node: Node, inside: bool) -> Iterator[Node]:
    """The letters and calls outside all subscripts. Those in an expectation only if `inside`."""
    if node.kind in ("letter", "call"):
        yield node
    if node.kind == "call":
        yield from _leaves(node.parts[1], inside)
    elif node.kind == "binder":
        yield from _leaves(node.parts[2], inside)
    elif node.kind != "letter" and (inside or node.text not in (*MOMENTS, "Pr")):
        yield from (leaf for part in node.parts for leaf in _leaves(part, inside))


def _varying(place: Place, bodies: tuple[Node, ...], given: Node | None) -> frozenset[str]:
    """A letter is taken as no random one if it also stands outside every expectation."""
    outside = {spelled(leaf) for side in place.whole for leaf in _leaves(side, False)}
    leaves = [leaf for body in bodies for leaf in _leaves(body, True)]
    leaves = [leaf for leaf in leaves if leaf.text not in place.bound and leaf.text != "e"]
    drawn = given.free if given and given is not bodies[0] and given.kind != "brackets" else ()

    def name(leaf: Node) -> str:
        return next((one.text for one in walk(leaf) if one.kind == "letter"), "")

    def is_random(leaf: Node) -> bool:
        return place.uses.is_random(name(leaf))

    def varies(leaf: Node) -> bool:
        if (is_random(leaf) and given is None) or name(leaf) in drawn:
            return True
        if leaf.kind == "call":
            arguments = _leaves(leaf.parts[1], True)
            return spelled(leaf) not in outside and (
                is_random(leaf) or not any(map(varies, arguments))
            )
        is_parameter = not (leaf.parts or is_capital(leaf.text) or is_random(leaf))
        is_beside_random = any(is_random(one) and is_capital(name(one)) for one in leaves)
        is_beside_random |= leaf.name in _LEVELS and any(
            one.parts and is_capital(name(one) or "f") for one in leaves
        )
        return spelled(leaf) not in outside and not (is_parameter and is_beside_random)

    varying = list(filter(varies, leaves)) or leaves
    for leaf in leaves:
        if leaf not in varying and leaf.kind == "letter":
            how = "not random" if given is None else f"fixed under E given {spelled(given)}"
            place.note(f"{spelled(leaf)} is {how}")
        elif leaf.kind == "letter":
            place.note(f"{family(leaf.text)} is random, and the expectations are finite")
    return frozenset(map(spelled, varying))


def drawn(place: _Place, label: Name, varying: frozenset[str]) -> tuple[_Place, Index, Term]:
    """The place at one outcome of an expectation, the index of that outcome, and its weight."""
    unknowns, (text, arguments) = place.unknowns, label
    at = unknowns.index()
    size = unknowns.unknown(f"|Ω{text}|", arguments, "outcomes", INT)
    index = Index(at, make("range", ZERO, size), "ω")
    weight = unknowns.unknown(f"P{text}(ω = #)", (*arguments, at), "weight")
    unknowns.truths.append(make("eq", index.over("sum", weight), ONE))
    # Two expectations must not share a random letter's values, since their outcomes differ.
    outcome = Outcome(text.replace("#", "·"), at, varying)
    outer = place.outcomes if text else ()
    return replace(place, outcomes=(*outer, outcome), indices=(*place.indices, at)), index, weight


def _conditioned(node: Node) -> tuple[tuple[Node, ...], Node | None]:
    """What an expectation or a probability is of, and its subscript and condition together."""
    bodies, given = node.parts, node.below
    if bodies and bodies[0].kind == "given":
        conditions = [*([given] if given else []), bodies[0].parts[1]]
        return bodies[0].parts[0].parts, Node("brackets", "()", tuple(conditions))
    return bodies, given


def probability(place: Place, node: Node) -> Term:
    """The expectation of an indicator, if the link compares it with another."""
    is_compared = all(
        any(inner.kind == "function" and inner.text in ("Pr", "E") for inner in walk(side))
        for side in place.whole
    )
    events, given = _conditioned(node)
    if not is_compared or len(events) != 1 or is_vague(node):
        node.refuse("nothing is gained by opening this probability")
    label = place.text_name(given) if given else ("", ())
    inner, index, weight = drawn(place, label, _varying(place, events, given))
    share = make("if", inner.term(events[0], BOOL), ONE, ZERO)
    return place.entry(_weighed(place, share, index, weight))


def moment(place: Place, node: Node) -> Value:
    """An expectation, a variance or a covariance."""
    bodies, given = _conditioned(node)
    if len(bodies) != 1 + (node.text == "Cov"):
        return place.opaque(node)
    label = place.text_name(given) if given else ("", ())
    varying = _varying(place, bodies, given)

    def mean(*factors: Node) -> Value:
        inner, index, weight = drawn(place, label, varying)
        value = inner.value(factors[0])
        value = place.product(value, inner.value(factors[1])) if factors[1:] else value
        return _weighed(place, value, index, weight)

    if node.text == "E":
        return mean(bodies[0])
    both, first, second = mean(bodies[0], bodies[-1]), mean(bodies[0]), mean(bodies[-1])
    if not (isinstance(both, Term) and isinstance(first, Term) and isinstance(second, Term)):
        return place.opaque(node)
    spread = make("sub", both, make("mul", first, second))
    place.unknowns.truths += [make("ge", spread, ZERO)] if node.text == "Var" else []
    return spread
