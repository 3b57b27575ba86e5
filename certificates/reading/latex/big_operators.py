"""Sums, products, maxima and quantifiers: the domain of the letter, and the conditions on it."""

from dataclasses import replace
from functools import reduce
from typing import cast

from certificates.language.sorts import (
    BOOL,
    INT,
    OUTCOME,
    REAL,
    DomainSort,
    FunctionSort,
    Sort,
    is_random,
)
from certificates.language.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    abstract,
    conjunction,
    make,
    variable,
)
from certificates.reading.forms.algebra import summed
from certificates.reading.forms.chance import NOW
from certificates.reading.latex import integer_letters, naming, sets
from certificates.reading.latex.clauses import RISING
from certificates.reading.latex.context import Context, notation
from certificates.reading.latex.letter_kinds import links
from certificates.reading.latex.transposes import is_linear
from certificates.reading.latex.tree import Node

FOLDS = {name: name for name in ("sum", "prod", "all", "any")} | {"bigcup": "any", "bigcap": "all"}
_GUARDED = {"all": "implies(c, a)", "any": "c and a", "sum": "a if c else 0"}
_GUARDED |= {"prod": "a if c else 1"}
_UNBOUNDED = "all", "any", "sup", "inf"
_JOINS = {"sum": "a + b", "prod": "a * b", "max": "max(a, b)", "min": "min(a, b)"}
_JOINS |= {"all": "a and b", "any": "a or b", "bigcap": "a and b", "bigcup": "a or b"}
_JOINS |= {"sup": "max(a, b)", "inf": "min(a, b)"}


def index(context: Context, binder: Node, sort: Sort) -> tuple[Term, Context]:
    """The variable for the binder's letter, and the context in which the letter means it."""
    letter = binder.parts[0]
    values = [term for name, term in context.bound.items() if name in binder.free]
    values += [t for t in context.letters.known.values() if isinstance(t, Term) and t.args]
    name, taken = letter.name, {v.name for term in values for v in term.free}
    while name in taken:
        name += "_"
    return variable(name, sort), context.binding(letter, variable(name, sort))


def _ends(context: Context, binder: Node, first: Node) -> Term | None:
    """The range that 1 \\le i \\le n gives."""
    match list(links(first)):
        case [(low, after, letter), (_, before, high)] if letter.name == binder.parts[0].name:
            if not {after, before} <= {*RISING} or sets.infinity(high) or sets.infinity(low):
                return None
            if letter.name in low.free | high.free:
                first.refuse(f"{letter.latex} stands in its own bound; rename one")
            ends = [context.term(end) for end in (low, high)]
            is_loose = binder.text in ("all", "any") and binder.mark != "whole"
            if is_loose and any(end.sort is not INT for end in ends):
                return None
            start, stop = (notation(first, "a", INT, a=end) for end in ends)
            start = sets.successor(start) if after == "<" else start
            return make("range", start, stop if before == "<" else sets.successor(stop))
    return None


def _unstated(context: Context, binder: Node) -> Term:
    """\\sum_i runs over an unknown range, which indices of the same family share."""
    letter, letters = binder.parts[0], context.letters
    if letter.name not in binder.parts[2].free:
        binder.refuse(f"{letter.latex} is not in the term, so say what it runs through")
    shared = letters.range_of(letter.name)
    size = letters.variable(("size", shared), f"size_{shared}", INT, "_")
    letters.assumed[make("ge", size, ONE)] = None
    for place, name in letters.free_indices:
        if letters.range_of(place) == shared and name not in context.bound:
            inside = make("range", ONE, sets.successor(size))
            index = letters.variable((name, 0, 0), name, INT)
            letters.assumed[make("member", index, inside)] = None
    context.note(f"{letter.latex} has no range, so it runs from 1 to an unknown {size.name}")
    return make("range", ONE, sets.successor(size))


def _members(binder: Node) -> Node | None:
    """The S of i \\in S, if that is the binder's first condition."""
    letter, where, _ = binder.parts
    match where.parts:
        case Node("chain", _, (element, Node("sign", r"\in"), members)), *_:
            if element.name == letter.name and letter.name in members.free:
                where.refuse(f"{letter.latex} stands in its own range; rename one")
            return members if element.name == letter.name else None
    return None


def _check_labels(context: Context, binder: Node, members: Node) -> None:
    """An unknown finite set stands for any such set only while its members are mere labels."""
    letter, where, body = binder.parts
    unknown = members.free & (context.letters.sets - context.letters.number_sets)
    if unknown and any(
        integer_letters.stands_as_number(letter.name, n) for n in (body, *where.parts[1:])
    ):
        members.refuse(rf"{letter.latex} is used as a number; give {members.latex} \subseteq [n]")


def _is_limited(binder: Node) -> bool:
    """Whether a condition compares the letter's size with something."""
    letter, where, _ = binder.parts
    found = (link for test in where.parts for link in links(test))
    return any(sign != r"\ne" and letter.name in (a.name, b.name) for a, sign, b in found)


def domain(context: Context, binder: Node) -> tuple[Term, Term, Context, Term]:
    """The domain, the variable, the context that has it, and what more the variable must meet."""
    tests, members = binder.parts[1].parts, _members(binder)
    is_whole = context.letters.counts(binder)
    letters, name = context.letters, binder.parts[0].name
    if name in letters.explicit and not (members or letters.is_printed):
        is_whole = is_whole or name in letters.integers
    exact = within = None
    declared = naming.declared_sort(context, binder.parts[0])
    if members and (sort := sets.sort_named(context, members)):
        exact = make("every", data=sort)
    elif declared:
        if is_random(declared) or binder.text in integer_letters.COUNTING:
            binder.refuse(f"{binder.parts[0].latex} is declared, so it cannot be bound here")
    elif members:
        exact = sets.exact_range(context, members)
        if not exact and (within := sets.cover(context, members)) and within.args[0] is ZERO:
            _check_labels(context, binder, members)
    elif is_whole:
        exact = _ends(context, binder, tests[0]) if tests else None
        if not exact and binder.text not in _UNBOUNDED and not _is_limited(binder):
            within = _unstated(context, binder)
    over = exact or within or make("every", data=declared or (INT if is_whole else REAL))
    x, inner = index(context, binder, cast(DomainSort, over.sort).member)
    guards = [sets.membership(inner, x, members, within)] if members and within else []
    guards += [inner.term(test, BOOL) for test in tests[bool(exact or guards) :]]
    return over, x, inner, conjunction(guards)


def spelt_out(context: Context, node: Node) -> Term | None:
    """Over a set whose members are listed, the binder is written out."""
    (letter, where, body), members = node.parts, _members(node)
    if not members or members.text != r"\{\}" or not members.parts or len(where.parts) > 1:
        return None
    if any(part.kind in ("binder", "constant") for part in members.parts):
        return None
    values = [context.term(part) for part in members.parts]
    sizes = (v.args[0] if v.op == "neg" and v.args[0] is not ZERO else v for v in values)
    are_distinct = len(set(values)) == len(values) and all(v.op == "number" for v in sizes)
    if node.text in ("sum", "prod") and not are_distinct:
        where.refuse("these members may repeat; write the terms out")
    terms = [context.binding(letter, value).term(body) for value in values]
    return reduce(lambda a, b: notation(node, _JOINS[node.text], a=a, b=b), terms)


def fold(context: Context, node: Node) -> Term:
    if spelt := spelt_out(context, node):
        return spelt
    name, body = FOLDS[node.text], node.parts[2]
    over, x, inner, guard = domain(context, node)
    is_logical = name in ("all", "any")
    if over.op == "every" and not is_logical:
        node.refuse(rf"\{node.text} needs a finite range of integers, as in \{node.text}_{{i=1}}^n")
    value = inner.term(body, BOOL if is_logical else None)
    if guard is not TRUE:
        value = notation(node, _GUARDED[name], a=value, c=guard)
    if name == "sum" and is_linear(value):
        return summed(x, over, value)
    if not is_logical:
        value = notation(node, "a", REAL, a=value)
    return notation(node, "a", a=make(name, over, abstract([x], value)))


def extremum(context: Context, node: Node) -> Term:
    """\\max\\{a_1, \\dots, a_n\\}, in which each run is a maximum of its own."""

    def entry(part: Node) -> Node:
        if part.kind != "binder" or part.text != "list":
            return part
        return replace(part, text=node.text, parts=(*part.parts[:2], entry(part.parts[2])))

    parts = tuple(map(entry, node.parts))
    return context.term(parts[0] if len(parts) == 1 else replace(node, parts=parts))


def size(context: Context, node: Node) -> Term:
    """The number of members."""
    members = node.parts[0]
    letter = Node("letter", "member", (), node.tokens)
    where = Node(
        "where", "", (Node("chain", "", (letter, Node("sign", r"\in"), members), node.tokens),)
    )
    return fold(context, Node("binder", "sum", (letter, where, Node("number", "1")), node.tokens))


def function(context: Context, node: Node, expected: Sort | None) -> Term:
    if not isinstance(expected, FunctionSort):
        node.refuse(r"\mapsto can stand only where a function is expected")
    parameters: list[Term] = []
    for sort in expected.parameters:
        if sort is OUTCOME:
            return abstract([*parameters, NOW], context.term(node, expected.result))
        if (node.kind, node.text) != ("binder", "lambda"):
            node.refuse(f"this function must have the type {expected}")
        x, context = index(context, node, sort)
        parameters, node = [*parameters, x], node.parts[2]
    return abstract(parameters, context.term(node, expected.result))


def table(context: Context, node: Node) -> Term:
    """[a_{i,j}] with the ranges of i and j below it."""
    whole, indices, sizes = node, list[Term](), list[Term]()
    while (node.kind, node.text) == ("binder", "table") and node.tokens == whole.tokens:
        over, x, context, guard = domain(context, node)
        if (
            over.op != "range"
            or over.args[0] is not ZERO
            or guard is not TRUE
            or not over.free.isdisjoint(indices)
        ):
            node.refuse(r"a table is rectangular, and its indices run as in 0 \le i < n")
        indices, sizes, node = [*indices, x], [*sizes, over.args[1]], node.parts[2]
    return make("tabulate", *sizes, abstract(indices, context.term(node)))


def literal(context: Context, node: Node, expected: Sort | None) -> Term:
    """A list in square brackets, or a matrix."""
    values: dict[str, Term] = {}

    def written(part: Node) -> str:
        if part.kind in ("matrix", "line") or is_list(part):
            return f"[{', '.join(map(written, part.parts))}]"
        values[f"a{len(values)}"] = context.term(part)
        return f"a{len(values) - 1}"

    return notation(
        node,
        written(node),
        expected,
        **values,
    )


def is_list(node: Node) -> bool:
    return (node.kind, node.text) == ("brackets", "[]") and (
        len(node.parts) != 1 or node.mark == "listed"
    )
