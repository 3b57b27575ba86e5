"""Sums, products, maxima and quantifiers: the domain of the letter, and the conditions on it."""

from dataclasses import replace
from functools import reduce

from certificates.language.sorts import BOOL, INT, REAL, FunctionSort, Sort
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
from certificates.reading.latex import integers, sets
from certificates.reading.latex.clauses import RISING
from certificates.reading.latex.context import Context, notation
from certificates.reading.latex.tree import Node, walk

FOLDS = {
    "sum": "sum",
    "prod": "prod",
    "max": "maximum",
    "min": "minimum",
    "all": "all",
    "any": "any",
}
_JOINS = {"sum": "a + b", "prod": "a * b", "max": "max(a, b)", "min": "min(a, b)"}
_JOINS |= {"all": "a and b", "any": "a or b"}


def index(context: Context, binder: Node, sort: Sort) -> tuple[Term, Context]:
    """The variable for the binder's letter, and the context in which the letter means it."""
    letter = binder.parts[0]
    outer = {
        v
        for name, term in context.bound.items()
        if name != letter.name and name in binder.free
        for v in term.free
    }
    outer |= {
        v
        for term in context.letters.known.values()
        if isinstance(term, Term) and term.op == "named"
        for v in term.free
    }
    name = letter.name
    while any(v.name == name for v in outer):
        name += "_"
    return variable(name, sort), context.binding(letter, variable(name, sort))


def _ends(context: Context, binder: Node, first: Node) -> Term | None:
    """The range that 1 \\le i \\le n gives."""
    match first.parts:
        case (low, Node(text=after), letter, Node(text=before), high) if (
            letter is binder.parts[0] or letter.name == binder.parts[0].name
        ):
            if (
                after not in RISING
                or before not in RISING
                or sets.infinity(high)
                or sets.infinity(low)
            ):
                return None
            if letter.name in low.free | high.free:
                first.refuse(f"{letter.latex} stands in its own bound; rename one")
            ends = [context.term(end) for end in (low, high)]
            if (
                binder.text in ("all", "any")
                and binder.mark != "whole"
                and any(e.sort is not INT for e in ends)
            ):
                return None
            start, stop = (notation(first, "a", INT, a=end) for end in ends)
            return make(
                "range",
                sets.successor(start) if after == "<" else start,
                stop if before == "<" else sets.successor(stop),
            )
    return None


def _unstated(context: Context, binder: Node) -> Term:
    """\\sum_i runs over an unknown range, which indices of the same family share."""
    letter, letters = binder.parts[0], context.letters
    shared = letters.range_of(letter.name)
    size = letters.variable(("size", shared), f"size_{shared}", INT, "_")
    letters.assumed[make("ge", size, ONE)] = None
    context.note(f"{letter.latex} has no range, so it runs from 1 to an unknown {size.name}")
    return make("range", ONE, sets.successor(size))


def domain(context: Context, binder: Node) -> tuple[Term, Term, Context, Term]:
    """The domain, the variable, the context that has it, and what more the variable must meet."""
    letter, where, body = binder.parts
    tests = list(where.parts)
    first = tests[0] if tests and tests[0].kind == "chain" else Node("chain")
    is_member = (
        len(first.parts) == 3
        and first.parts[1].text == r"\in"
        and first.parts[0].name == letter.name
    )
    is_whole = integers.ranges_over_integers(binder)
    found = within = None
    if is_member:
        members = first.parts[2]
        if letter.name in members.free:
            first.refuse(f"{letter.latex} stands in its own range; rename one")
        sort = sets.sort_named(context, members)
        found = make("every", data=sort) if sort else sets.exact_range(context, members)
        within = None if found else sets.cover(context, members)
        named = {n.text for n in walk(members) if n.kind == "letter"} & context.letters.sets
        is_used = any(integers.stands_as_number(letter.name, part) for part in (body, *tests[1:]))
        if within and within.args[0] is ZERO and is_used and named - context.letters.number_sets:
            members.refuse(
                rf"{letter.latex} is used as a number, so give {members.latex} \subseteq [n]"
            )
    elif is_whole:
        found = _ends(context, binder, first)
    if not (found or within) and binder.text not in ("all", "any", "sup", "inf") and is_whole:
        if not any(
            t.kind == "chain"
            and t.parts[1].text != r"\ne"
            and letter.name in (t.parts[0].name, t.parts[-1].name, t.parts[2].name)
            for t in tests
        ):
            within = _unstated(context, binder)
    over = found or within or make("every", data=INT if is_whole else REAL)
    x, inner = index(context, binder, over.sort.member)
    guards = [sets.membership(inner, x, first.parts[2], within)] if is_member and within else []
    guards += [inner.term(test, BOOL) for test in tests[bool(found or guards) :]]
    return over, x, inner, conjunction(guards)


def _spelt_out(context: Context, node: Node) -> Term | None:
    """Over a set whose members are listed, the binder is written out."""
    letter, where, body = node.parts
    match where.parts:
        case (Node("chain", _, (_, Node("sign", r"\in"), Node("brackets", r"\{\}", parts))),) if (
            parts and all(p.kind != "binder" for p in parts)
        ):
            values = [context.term(part) for part in parts]
            plain = [v.args[0] if v.op == "neg" and v.args[0] is not ZERO else v for v in values]
            if node.text in ("sum", "prod") and (
                len(set(values)) < len(values) or any(v.op != "number" for v in plain)
            ):
                where.refuse("these members may repeat; write the terms out")
            terms = [context.binding(letter, value).term(body) for value in values]
            return reduce(lambda a, b: notation(node, _JOINS[node.text], a=a, b=b), terms)
    return None


def fold(context: Context, node: Node) -> Term:
    if spelt := _spelt_out(context, node):
        return spelt
    letter, _, body = node.parts
    over, x, inner, guard = domain(context, node)
    is_logical = node.text in ("all", "any")
    if over.op == "every" and not is_logical:
        node.refuse(rf"\{node.text} needs a finite range of integers, as in \{node.text}_{{i=1}}^n")
    value = inner.term(body, BOOL if is_logical else None)
    if guard is not TRUE:
        if node.text in ("max", "min"):
            node.refuse(rf"\{node.text} takes a plain range, as in \{node.text}_{{i \in [n]}}")
        template = {
            "all": "implies(c, a)",
            "any": "c and a",
            "sum": "a if c else 0",
            "prod": "a if c else 1",
        }
        value = notation(node, template[node.text], a=value, c=guard)
    if not is_logical:
        value = notation(node, "a", REAL, a=value)
    return notation(node, "a", a=make(FOLDS[node.text], over, abstract([x], value)))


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
    parameters = []
    for sort in expected.parameters:
        if (node.kind, node.text) != ("binder", "lambda"):
            node.refuse(f"this function must have the type {expected}")
        x, context = index(context, node, sort)
        parameters, node = [*parameters, x], node.parts[2]
    return abstract(parameters, context.term(node, expected.result))


def table(context: Context, node: Node) -> Term:
    """[a_{i,j}] with the ranges of i and j below it."""
    whole, indices, sizes = node, list[Term](), []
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
