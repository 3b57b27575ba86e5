"""Formulas that hold along an approach such as n → ∞: O, ~, and a_n → 0."""

from collections.abc import Sequence
from dataclasses import replace

from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Undefined, evaluate
from certificates.language.sorts import BOOL, REAL, FunctionSort
from certificates.language.terms import Term, conjunction, conjuncts, make, substitute, subterms
from certificates.reading.forms import limiting, orders
from certificates.reading.forms.chance import NOW
from certificates.reading.latex import endless
from certificates.reading.latex.averages import as_condition
from certificates.reading.latex.clauses import ARROWS, bind, is_custom
from certificates.reading.latex.context import Approach, Context
from certificates.reading.latex.letter_kinds import links
from certificates.reading.latex.naming import ORDERS, is_factor
from certificates.reading.latex.tree import Node, spanning, unbracketed, walk

SIGNS = r"\sim", r"\asymp", r"\to"
_RANDOM = r"for something random this has several meanings; write \lim, which holds almost surely"
_FLIPPED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "ne": "ne"}
_ALONG = "tends_to", "grows", "little_o"
_UPWARD = {"upward": 1, "counting_up": 1, "downward": -1, "counting_down": -1}


def is_order(node: Node) -> bool:
    return node.kind == "call" and node.parts[0].text in ORDERS


def _is_asymptotic(node: Node) -> bool:
    """Whether it needs an approach, and brings none of its own."""
    if node.kind == "binder" and node.text == "eventually":
        return False
    return is_order(node) or any(map(_is_asymptotic, node.parts))


def relation(context: Context, left: Node, sign: Node, right: Node) -> Term:
    along = context.approach
    if sign.text == r"\to":
        if along and along.x in context.term(left, REAL).free:
            return _tends(context, along, left, right)
        way, x, inner = endless.approach(context, _term(left))
        return _tends(inner, Approach(way, x), left, right)
    if along is None:
        sign.refuse(
            rf"{sign.latex} is read along a hypothesis such as n \to \infty; a law such as "
            r"X \sim N(0, 1) is not in the notation"
        )
    f, g = context.term(left, REAL), context.term(right, REAL)
    if sign.text == r"\asymp":
        return make("eq", f, orders.stand_in(along.symbols, "Theta", g))
    if not (f.free | g.free).isdisjoint(along.symbols):
        sign.refuse(r"\sim cannot stand beside O or o; write = ... + o(...)")
    return orders.equivalent(along.way, along.x, f, g)


def _tends(context: Context, along: Approach, left: Node, right: Node) -> Term:
    value, body = endless.point(context, right), context.term(left, REAL)
    if NOW in body.free and not context.letters.is_printed:
        left.refuse(_RANDOM)
    if isinstance(value, Term) and along.x in value.free:
        right.refuse(rf"a limit cannot depend on {along.x.name}; write \sim, or o(1)")
    if not body.free.isdisjoint(along.symbols):
        left.refuse("an order symbol can stand only in an equation or an inequality")
    return limiting.tends_to(limiting.along("limit", along.way, along.x, body), value)


def _term(node: Node) -> Node:
    """The limit of a sequence such as a_n, whose index is plain."""
    found = {i.name: i for n in walk(node) if n.kind == "letter" for i in n.parts if i.name}
    indices = [i for i in found.values() if i.kind == "letter" and i.name in node.free]
    if len(indices) != 1 or not is_custom(indices[0]):
        node.refuse(r"say which letter moves, as in \text{ as } n \to \infty")
    return bind("lim", [(indices[0], Node("where"))], node, [node])


def _held(context: Context, along: Approach, node: Node, formula: Term) -> Term:
    """What has the moving letter in it holds in the end."""
    parts = conjuncts(formula)
    is_moving = [not part.free.isdisjoint([along.x, *along.symbols]) for part in parts]
    if NOW in formula.free and any(is_moving):
        node.refuse(_RANDOM)
    if all(is_moving):
        return orders.eventually(along.way, along.x, formula, along.symbols)
    return conjunction(
        orders.eventually(along.way, along.x, part, along.symbols) if moves else part
        for part, moves in zip(parts, is_moving, strict=True)
    )


def eventually(context: Context, node: Node) -> Term:
    """A formula with its own `as x → 0`."""
    way, x, inner = endless.approach(context, node)
    along, body = Approach(way, x), node.parts[2]
    for left, sign, right in links(body) if len(body.parts) == 3 else ():
        if sign == r"\to":
            return _tends(inner, along, left, right)
    formula = replace(inner, approach=along).term(body, BOOL)
    _check_orders(inner, along, body)
    if any(sign in SIGNS for _, sign, _ in links(body)):
        return _held(context, along, node, formula)
    return orders.eventually(way, x, formula, along.symbols)


def _parts(tree: Node) -> Sequence[Node]:
    return tree.parts if tree.kind == "and" else [tree]


def _is_approach(node: Node) -> bool:
    match list(links(node)):
        case [(Node("letter", _, ()), arrow, _)]:
            return arrow in ARROWS
    return False


def approaches(hypotheses: Sequence[Node]) -> list[Node]:
    return [part for tree in hypotheses for part in _parts(tree) if _is_approach(part)]


def _comparison(test: Term, x: Term) -> tuple[str, Term] | None:
    """The test as x < c or the like, for a c that does not move."""
    if test.op not in _FLIPPED:
        return None
    a, b = test.args
    op, a, b = (_FLIPPED[test.op], b, a) if b is x else (test.op, a, b)
    return (op, b) if a is x and x not in b.free else None


def _is_idle(test: Term, along: Approach) -> bool:
    """Whether a condition on the moving letter alone plainly holds in the end."""
    way, x = along.way, along.x
    op, end = _comparison(test, x) or ("", x)
    if way.op in _UPWARD:
        return op in ("ne", *(("gt", "ge") if _UPWARD[way.op] > 0 else ("lt", "le")))
    if end is way.args[0]:
        return op in (
            "ne",
            *{"from_above": ("gt", "ge"), "from_below": ("lt", "le")}.get(way.op, ()),
        )
    if test.op not in _FLIPPED or not {x, make("abs", x)} & {*test.args}:
        return False
    there = substitute(test, {x: way.args[0]})
    try:
        is_plain = not there.free and sum(x in side.free for side in test.args) == 1
        return is_plain and bool(evaluate(make("and", there, make("ne", *there.args)), fuel=1000))
    except (Undefined, Undecided):
        return False


def _with_dependents(context: Context, along: Approach, tests: Sequence[Node]) -> Context:
    """A letter that a hypothesis equates with something that moves is a name for it."""
    moving, fixed = {along.x.name}, {v.name for v in along.way.free}
    for test in tests:
        for a, sign, b in links(test):
            for letter, other in ((a, b), (b, a)):
                is_new = letter.kind == "letter" and letter.name and not letter.free & moving
                is_new = is_new and letter.name not in fixed
                if not is_new or not (other.free & moving or _is_asymptotic(other)):
                    continue
                if sign == r"\in" and not _is_asymptotic(other):
                    continue
                if sign in (r"\sim", r"\asymp") or _is_asymptotic(other):
                    sort = FunctionSort((along.x.sort,), REAL)
                    f = context.letters.variable((letter.name, 0, 1), letter.name, sort)
                    value = make("apply", f, along.x)
                elif sign in ("=", ":=") and letter is a and len(test.parts) == 3:
                    value = context.term(other, REAL)
                elif other.kind == "call" or (other.kind == "letter" and other.parts):
                    continue
                else:
                    letter.refuse(
                        f"{letter.latex} may be fixed, or move with {along.x.name}; "
                        f"write {letter.latex}({along.x.name}) if it moves"
                    )
                context, moving = context.binding(letter, value), moving | {letter.name}
                context.note(f"{letter.latex} moves with {along.x.name}")
    return context


def moving(context: Context, arrow: Node, trees: Sequence[Node]) -> Context:
    """The context of all the formulas, under the hypothesis x → a. With x > 0 it is one-sided."""
    letter, whole = arrow.parts[0], spanning("and", "", trees)
    tests = [part for tree in trees[:-1] for part in _parts(tree) if part is not arrow]
    binder = bind("eventually", [(letter, spanning("where", "", [arrow]))], whole, [arrow])
    way, x, context = endless.approach(context, binder)
    for test in tests if way.op == "towards" else ():
        signs = {sign for _, sign, _ in links(test)}
        is_plain = signs and signs.isdisjoint(SIGNS) and not _is_asymptotic(test)
        for part in conjuncts(context.term(test, BOOL)) if is_plain and x.name in test.free else ():
            op, end = _comparison(part, x) or ("ne", x)
            if end is way.args[0] and op != "ne":
                way = make("from_above" if op in ("gt", "ge") else "from_below", end)
    along = Approach(way, x)
    return _with_dependents(replace(context, approach=along), along, tests)


def formula(context: Context, tree: Node, is_goal: bool) -> Term:
    """The goal or a hypothesis. With no approach it is read as it stands."""
    along = context.approach
    if along is None:
        return as_condition(context.term(tree, BOOL))
    nodes = [unbracketed(part) for part in _parts(tree) if is_goal or not _is_approach(part)]
    parts = [part for node in nodes for part in conjuncts(context.term(node, BOOL))]
    _check_orders(context, along, tree)
    if not is_goal:
        parts = [p for p in parts if not _is_definition(p, along)]
        for part in parts:
            _check_fixed(context, along, tree, part)
        parts = [p for p in parts if not _is_idle(p, along)]
        for part in (part for part in parts if part.free == {along.x}):
            tree.refuse(f"{along.x.name} moves freely, so {part} cannot be asked of it")
    return as_condition(_held(context, along, tree, conjunction(parts)))


def _check_fixed(context: Context, along: Approach, tree: Node, test: Term) -> None:
    """If p is fixed, np → 1 is false and np ≤ 1 says that p is not positive."""
    own = (t for t in subterms(test) if t.op in _ALONG and t.args[0] is along.way)
    if along.x not in test.free and not any(own):
        return
    unknowns = test.free - {along.x, *along.symbols, *along.way.free}
    names = sorted(v.name for v in unknowns if v.name not in context.letters.typed)
    if names and not any(isinstance(v.sort, FunctionSort) for v in unknowns):
        tree.refuse(
            f"{names[0]} may be fixed, or move with {along.x.name}; write {names[0]}"
            rf"({along.x.name}) if it moves, or give {names[0]} \in \mathbb{{R}}"
        )


def _check_orders(context: Context, along: Approach, node: Node) -> None:
    """Between letters that do not move, f = O(g) says nothing of growth."""
    for left, sign, right in (link for inner in walk(node) for link in links(inner)):
        symbols = [n for side in (left, right) for n in walk(side) if _is_symbol(context, n)]
        sizes = [size for symbol in symbols for size in symbol.parts[1].parts]
        if symbols or sign in (r"\sim", r"\asymp"):
            sizes += [left] if symbols else [left, right] * _is_still(context, along, left)
        for size in (size for size in sizes if _is_still(context, along, size)):
            if names := sorted(size.free & _constants(context)):
                size.refuse(
                    f"{names[0]} does not move with {along.x.name}; write {names[0]}"
                    rf"({along.x.name}) if it should, or give {names[0]} \in \mathbb{{R}}"
                )


def _is_symbol(context: Context, node: Node) -> bool:
    return is_order(node) and not is_factor(context, node)


def _is_still(context: Context, along: Approach, node: Node) -> bool:
    moving = {name for name, term in context.bound.items() if along.x in term.free}
    return moving.isdisjoint(node.free) and not _is_asymptotic(node)


def _constants(context: Context) -> set[str]:
    """The letters that stand as numbers, though nothing says that they are."""
    letters = context.letters
    plain = {name for name, indices in letters.numbers if not indices}
    return plain - {"e", "pi", *letters.typed, *letters.known, *context.bound}


def _is_definition(test: Term, along: Approach) -> bool:
    return test.op == "eq" and test.args[0] is test.args[1] and along.x in test.free
