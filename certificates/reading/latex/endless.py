"""Limits, series, integrals and suprema, as terms, and what it means to compare one with ∞."""

from typing import cast

from certificates.language.definedness import defined, finiteness
from certificates.language.sorts import BOOL, INT, REAL, ApproachSort
from certificates.language.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    abstract,
    conjunction,
    conjuncts,
    instantiate,
    make,
    substitute,
    variable,
)
from certificates.reading.forms import limiting
from certificates.reading.forms.chance import NOW, integrable
from certificates.reading.forms.limiting import Infinity
from certificates.reading.latex import big_operators, sets
from certificates.reading.latex.context import Context, notation
from certificates.reading.latex.letter_kinds import links
from certificates.reading.latex.tree import Node, unbracketed

_SIDES = {"+": "from_above", r"\downarrow": "from_above", "-": "from_below"}
_SIDES |= {r"\uparrow": "from_below"}
_CONTINUOUS = frozenset(
    "variable add sub mul div neg abs min max sqrt exp log sin cos tan sinh cosh tanh "
    "arcsin arccos arctan".split()
)


def point(context: Context, node: Node) -> Term | Infinity:
    return Infinity(end) if (end := sets.infinity(node)) else context.term(node, REAL)


def approach(context: Context, binder: Node) -> tuple[Term, Term, Context]:
    """What the letter does, its variable, and the context that has it."""
    letter, where, _ = binder.parts
    letters, tests = context.letters, list(where.parts)
    is_whole = letter.name in letters.integers
    if letter.name not in letters.explicit:
        is_whole = is_whole or context.letters.counts(binder)
    match tests[1:]:
        case [Node("chain", _, (x, Node("sign", r"\in"), numbers))] if x.name == letter.name and (
            numbers.name in ("R_bb", "Z_bb", "N_bb")
        ):
            is_whole = tests.pop().parts[2].name != "R_bb"
    match [link for test in tests for link in links(test)]:
        case [] if not tests and (is_whole or binder.text != "lim"):
            way = limiting.approach(Infinity.PLUS, INT if is_whole else REAL)
        case [(x, r"\to" | r"\uparrow" | r"\downarrow" as arrow, end)] if x.name == letter.name:
            if letter.name in end.free:
                end.refuse(f"{letter.latex} stands in its own limit; rename one")
            side, end = (end.text, end.parts[0]) if end.kind == "side" else (arrow, end)
            if sets.infinity(end):
                way = limiting.approach(point(context, end), INT if is_whole else REAL)
            else:
                way = make(_SIDES.get(side, "towards"), context.term(end, REAL))
        case _:
            where.refuse(rf"write what {letter.latex} does, as in x \to 0^+ or n \to \infty")
    sort = cast(ApproachSort, way.sort).member
    if sort is INT and letter.name not in letters.explicit and len(where.parts) < 2:
        context.note(rf"{letter.latex} runs through the integers; if not, give it \in \mathbb{{R}}")
    return way, *big_operators.index(context, binder, sort)


def limit(context: Context, node: Node) -> Term:
    way, x, inner = approach(context, node)
    return limiting.along("limit", way, x, inner.term(node.parts[2], REAL))


def _start(context: Context, node: Node) -> Term | Infinity | None:
    """Where the index begins, if it has no end."""
    letter, where, _ = node.parts
    match list(links(where.parts[0])) if where.parts else []:
        case [(low, "<" | r"\le" as sign, x), (_, "<" | r"\le", high)] if sets.infinity(high) == 1:
            pass
        case [(x, ">" | r"\ge" as sign, low)] if low.free.isdisjoint({"i", "j"}):
            if any(letter.name in (a.name, b.name) and s != r"\ne" for a, s, b in _later(where)):
                return None
        case [(_, r"\in", Node("letter", name, ()))] if name in ("N_bb", "Z_bb"):
            return ZERO if name == "N_bb" else Infinity.MINUS
        case _:
            return None
    if x.name != letter.name or letter.name in low.free:
        return None
    if sets.infinity(low) == -1:
        return Infinity.MINUS
    start = context.term(low, INT)
    return sets.successor(start) if sign in "<>" else start


def _later(where: Node) -> list[tuple[Node, str, Node]]:
    return [link for test in where.parts[1:] for link in links(test)]


def series(context: Context, node: Node) -> Term | None:
    """None if the sum or product has an end. Over all the integers, each half must converge."""
    if (start := _start(context, node)) is None:
        return None
    is_sum, (k, inner) = node.text == "sum", big_operators.index(context, node, INT)
    body = inner.term(node.parts[2], REAL)
    if tests := node.parts[1].parts[1:]:
        guard = conjunction(inner.term(test, BOOL) for test in tests)
        body = make("if", guard, body, ZERO if is_sum else ONE)
    if isinstance(start, Term):
        return limiting.series(k, start, body, node.text)
    halves = (ZERO, body), (ONE, substitute(body, {k: make("neg", k)}))
    return make("add" if is_sum else "mul", *(limiting.series(k, *h, node.text) for h in halves))


def integral(context: Context, node: Node) -> Term:
    _, where, body = node.parts
    x, inner = big_operators.index(context, node, REAL)
    low, *_, high = where.parts[0].parts
    function = abstract([x], inner.term(body, REAL))
    return limiting.integral(function, point(context, low), point(context, high))


def evaluated(context: Context, node: Node) -> Term:
    x, inner = big_operators.index(context, node, REAL)
    body, ends = inner.term(node.parts[2], REAL), node.parts[1].parts
    values = [substitute(body, {x: context.term(end, REAL)}) for end in ends]
    return make("sub", *reversed(values)) if values[1:] else values[0]


def _is_continuous(term: Term, x: Term) -> bool:
    if x not in term.free:
        return True
    if term.op in ("pow", "real_pow", "log_base"):
        return x not in term.args[1].free and _is_continuous(term.args[0], x)
    return term.op in _CONTINUOUS and all(_is_continuous(part, x) for part in term.args)


def extremum(context: Context, node: Node) -> Term:
    """A maximum over infinitely many is a supremum, and has a value only if it is reached."""
    over, x, inner, guard = big_operators.domain(context, node)
    body, is_upper = inner.term(node.parts[2], REAL), node.text in ("sup", "max")
    if node.text in ("max", "min") and over.op != "every" and guard is TRUE:
        return make("maximum" if is_upper else "minimum", over, abstract([x], body))
    bound = limiting.extremum("supremum" if is_upper else "infimum", x, over, body, guard)
    tests = [t.args for t in conjuncts(guard) if t.op == "le"]
    is_closed = len(tests) == len(conjuncts(guard)) == 2 and tests[0][1] is tests[1][0] is x
    is_closed = is_closed and x not in tests[0][0].free | tests[1][1].free
    if node.text in ("sup", "inf") or over.op != "every" or (is_closed and _is_continuous(body, x)):
        return bound
    context.note(rf"where \{node.text} is not reached it has no value, shown as 1/0")
    reached = make("any", over, abstract([x], conjunction([guard, make("eq", body, bound)])))
    return notation(node, "a if c else 1/0", a=bound, c=reached)


def _is_bounded(bound: Term) -> Term:
    over, guard, body = bound.args
    name = "M"
    while any(v.name == name for v in bound.free):
        name += "_"
    most = variable(name, REAL)
    test = make("le" if bound.op == "supremum" else "ge", body.args[0], most)
    test = test if guard.args[0] is TRUE else make("implies", guard.args[0], test)
    everywhere = make("lambda", test, data=guard.data)
    return make("any", make("every", data=REAL), abstract([most], make("all", over, everywhere)))


def _is_two_sided(node: Node, term: Term) -> bool:
    return unbracketed(node).kind == "binder" and term.op == "add" and term.args[0].op == "limit"


def converges(context: Context, node: Node) -> Term:
    """That a limit, a series or an integral has a value."""
    term = context.term(node, REAL)
    if _is_two_sided(node, term):
        return make("and", *map(limiting.converges, term.args))
    return make("has_integral", *term.args) if term.op == "integral" else limiting.converges(term)


def is_finite(context: Context, node: Node, sign: Node, end: int) -> Term:
    """That the value is under ∞, or over -∞ if `end` is -1."""
    term, letters = context.term(node, REAL), context.letters
    if any(test.args[0] in term.free for test in letters.assumed):
        node.refuse(r"a sum with no range is read as finite; write \sum_{n=1}^\infty")
    if term.op == {1: "supremum", -1: "infimum"}[end]:
        return _is_bounded(term)
    if term.op in ("limit", "integral") or _is_two_sided(node, term):
        return converges(context, node)
    is_assumed = sign in context.alone and not letters.asks_finiteness
    if is_assumed or finiteness(term) is TRUE:
        return make("eq", term, term)
    if term.op not in ("expect", "variance"):
        node.refuse(r"finiteness is read only for one expectation or variance")
    body = instantiate(term.args[1], NOW)
    return integrable(body if term.op == "expect" else notation(node, "a**2", a=body))


def _is_nonnegative(term: Term) -> bool:
    is_even = term.op == "pow" and term.args[1].op == "number" and term.args[1].data % 2 == 0
    return is_even or term.op in ("abs", "norm", "exp")


def with_existence(hypothesis: Term, has_means: bool) -> Term:
    """To suppose that a series or an integral is c, or at most c, is to suppose that it exists.

    `has_means` asks the same of expectations, where they are not all assumed finite.
    """
    found = []
    for part in conjuncts(hypothesis):
        if part.op not in ("eq", "le", "lt", "ge", "gt"):
            continue
        is_reversed = part.op in ("ge", "gt") or (part.op == "eq" and defined(part.args[0]) is TRUE)
        small, large = part.args[::-1] if is_reversed else part.args
        if defined(large) is not TRUE:
            continue
        if small.op == "integral":
            found.append(make("has_integral", *small.args))
        elif small.op == "limit":
            found.append(limiting.converges(small))
        elif small.op == "expect" and has_means:
            body = instantiate(small.args[1], NOW)
            found += [integrable(body)] if part.op == "eq" or _is_nonnegative(body) else []
    return conjunction([*found, hypothesis]) if found else hypothesis


def is_infinite(context: Context, node: Node, end: int) -> Term:
    term = context.term(node, REAL)
    if term.op == {1: "supremum", -1: "infimum"}[end]:
        return make("not", _is_bounded(term))
    if term.op != "limit":
        node.refuse(r"only a limit, a series, an integral to \infty or a \sup can be infinite")
    return limiting.tends_to(term, Infinity(end))
