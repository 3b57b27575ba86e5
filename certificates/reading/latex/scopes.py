"""Refuse a letter whose reach is unclear: one value or all, fixed or moving, bound or free.

Each formula is plain enough alone. The doubt comes from what the others say of the same letter.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from certificates.reading.latex.clauses import bind, is_custom, subscripts
from certificates.reading.latex.integer_letters import (
    COUNTING,
    ranges_over_integers,
    stands_as_number,
)
from certificates.reading.latex.letter_kinds import Letters, links, space_of
from certificates.reading.latex.sets import infinity
from certificates.reading.latex.tree import Node, outline, unbracketed, walk

_GENERIC = frozenset("i j k l ell m n t x y z".split())
"""As in f(x) > 0, these may stand for every argument."""
_COUNTERS = "i", "j", "k", "l", "ell", "m", "n"
_DEPENDENTS = "s", "t", "u", "v", "w", "x", "y", "z", "h"
_BOUNDS = "sup", "inf", "max", "min"
_QUANTIFIERS = "all", "any"
_VARYING = "sum", "prod", "int", "lim", "eventually", *_BOUNDS


def _closed(tree: Node) -> Node:
    """With the n of a_n \\to 0 bound, as it is in a limit."""
    if tree.kind == "and":
        return replace(tree, parts=tuple(map(_closed, tree.parts)))
    for left, sign, _ in links(tree):
        for name in subscripts(left) if sign == r"\to" else ():
            if is_custom(index := Node("letter", name, (), left.tokens)):
                tree = bind("lim", [(index, Node("where"))], tree, [tree])
    return tree


def _binders(*trees: Node) -> Iterator[Node]:
    return (node for tree in trees for node in walk(tree) if node.kind == "binder")


def _places(tree: Node, letters: Letters) -> Iterator[tuple[Node, str, Sequence[Node]]]:
    """Each entry of a family and each value of a function: its letter, and where it is taken."""
    for node in walk(tree):
        match node:
            case Node("letter", name, (_, *_) as indices):
                yield node, name, indices
            case Node("call", _, (Node("letter", name, indices), brackets)) if (
                name,
                len(indices),
            ) not in letters.numbers:
                yield node, name, brackets.parts


def _plain(tree: Node, letters: Letters) -> set[str]:
    """The free letters that stand as numbers."""
    found = (n for n in walk(tree) if n.kind == "letter" and not n.parts and n.name in tree.free)
    return {n.name for n in found if (n.text, 0) in letters.numbers} - {"e", "pi"}


def _defined_for(tree: Node, others: Sequence[Node], letters: Letters) -> list[str]:
    """The x of f(x) = x^2, if the goal takes f at another place and nothing else speaks of f."""
    *given, goal = others
    if [sign.strip(":") for _, sign, _ in links(tree)] != ["="]:
        return []
    left, _, right = tree.parts
    node, family, places = next(_places(left, letters), (None, "", ()))
    if node is not left or any(family in other.free for other in (*given, right)):
        return []
    uses = {outline(use, {}) for use, name, _ in _places(goal, letters) if name == family}
    is_elsewhere = uses - {outline(left, {})}
    return [x.name for x in places if is_elsewhere and stands_as_number(x.name, right)]


def _check_one_or_all(tree: Node, others: Sequence[Node], letters: Letters) -> None:
    """The hypothesis f(x) > 0 is about one x, which is of no use at any other place."""
    *given, goal = others
    bound = {binder.parts[0].name for binder in _binders(*others)}
    stated = {outline(use, {}) for h in (tree, *given) for use, _, _ in _places(h, letters)}
    uses = list(_places(goal, letters))
    used = {family for _, family, _ in uses}
    unreached = {family for use, family, _ in uses if outline(use, {}) not in stated}
    related = (h for h in (tree, *given) if h.kind == "binder")
    tied = {name for h in given if len(_plain(h, letters)) > 1 for name in h.free}
    tied = tied.union(*(h.free for h in related))
    indices, doubtful = set(subscripts(tree)), set(_defined_for(tree, others, letters))
    doubtful |= indices & bound - goal.free
    for node, family, places in _places(tree, letters):
        names = {name for place in places for name in place.free if family in used}
        names &= (indices if node.kind == "letter" else tree.free) - goal.free
        doubtful |= names & bound | (names & _GENERIC - tied if family in unreached else set())
    for name in sorted(doubtful):
        tree.refuse(
            rf"this may be about one {name} or all; write \forall {name} \in ...: for all, "
            "or another letter, such as a, for one"
        )


def _is_an_end(point: Node, condition: Node) -> bool:
    """Whether the condition may keep its letter on one side of this point."""
    is_named = outline(point, {}) in {outline(node, {}) for node in walk(condition)}
    signs = {sign for _, sign, _ in links(condition)}
    return is_named and not infinity(point) and signs != {r"\ne"}


def _check_rebound(tree: Node, goal: Node) -> None:
    """The hypothesis x > 0 does not reach the x of \\inf_x."""
    loose = tree.free - goal.free if "independent" not in tree.text else frozenset()
    for binder in _binders(goal):
        letter, where, _ = binder.parts
        if letter.name not in loose:
            continue
        first = list(links(where.parts[0])) if where.parts else []
        signs = [sign for _, sign, _ in first]
        is_ranged = len(first) > 1 or signs == [r"\in"]
        is_near = binder.text in ("lim", "eventually") and signs == [r"\to"]
        is_near = is_near and _is_an_end(first[0][2], tree)
        if is_ranged or not (is_near or binder.text in (*_BOUNDS, *_QUANTIFIERS)):
            continue
        if any(outline(test, {}) == outline(tree, {}) for test in where.parts):
            continue
        match list(links(tree)):
            case [(_, r"\in", numbers)] if space_of(numbers) or numbers.name in (
                "R_bb",
                "Z_bb",
                *["N_bb"] * bool(first),
            ):
                continue
        tree.refuse(
            f"the goal binds its own {letter.latex}, which this does not reach; "
            "put the condition where it is bound, or rename one"
        )


def _check_dependents(tree: Node, others: Sequence[Node], letters: Letters) -> None:
    """Under y = x^2, the y in a limit, a sum or a derivative in x would stay fixed."""
    for left, sign, right in links(tree):
        if sign.strip(":") != "=":
            continue
        related = _plain(tree, letters)
        for node in (node for other in others for node in walk(other)):
            if node.kind == "derivative":
                named = (a.name for a, b in ((left, right), (right, left)) if b.name != a.name)
                moved = {*named} & related if left.name != node.parts[0].name else set()
            else:
                moved = related if node.kind == "binder" and node.text in _VARYING else set()
            if moved and (x := node.parts[0].name) in related:
                for name in sorted(moved & node.parts[-1].free - {x}):
                    tree.refuse(
                        f"{name} may be fixed in {node.latex}, or vary with {x}; "
                        f"put the formula in its place, or rename that {x}"
                    )


def _check_hidden_arguments(tree: Node, letters: Letters, bound: frozenset[str]) -> None:
    """In \\int f \\, dx and \\int u \\, dv, nobody means a constant."""
    is_total = tree.kind == "derivative" and all(t.text != r"\partial" for t in tree.tokens)
    if is_total or (tree.kind, tree.text) == ("binder", "int"):
        x, body = tree.parts[0], tree.parts[-1]
        suspects = {"f", "g", *(() if x.name in body.free else _DEPENDENTS)} - {x.name}
        for name in sorted(_plain(body, letters) & suspects - letters.typed - bound):
            tree.refuse(
                f"{name} may be a constant or vary with {x.latex}; "
                rf"write {name}({x.latex}), or give {name} \in \mathbb{{R}}"
            )
    for child in tree.children:
        inner = bound | {tree.parts[0].name} if tree.kind == "binder" else bound
        _check_hidden_arguments(child, letters, inner)


def _is_free_outside(name: str, binder: Node, node: Node) -> bool:
    """Whether anything but this binder has the letter, or binds it around the binder."""
    if node is binder:
        return False
    if node.kind == "binder" and node.parts[0].name == name:
        return any(inner is binder for inner in walk(node))
    is_own = node.kind == "letter" and node.name == name
    return is_own or any(_is_free_outside(name, binder, child) for child in node.children)


def _are_kin(a: Node, b: Node) -> bool:
    """As x and y are, or s and t, or x and x'."""
    first, second = (letter.text.partition("_")[0] for letter in (a, b))
    return first == second or (len(first + second) == 2 and abs(ord(first) - ord(second)) == 1)


def _check_pair(binder: Node, trees: Sequence[Node]) -> None:
    """Under \\sup, x < y may bind x, or y, or both."""
    letter, where, body = binder.parts
    for a, sign, b in links(where.parts[0]) if where.parts else ():
        other = b if a.name == letter.name else a
        if sign == r"\in" or other.kind != "letter" or other.name not in body.free:
            continue
        outside = (_is_free_outside(other.name, binder, tree) for tree in trees)
        is_reversed = other is b and letter.name not in body.free and len(where.parts[0].parts) == 3
        if is_reversed or (_are_kin(letter, other) and not any(outside)):
            where.refuse(f"{where.latex} may bind either letter or both; give each its range")


def _check_second(binder: Node, trees: Sequence[Node]) -> None:
    """Under x > 0, y > x the second condition may bind y, if nothing else has that letter."""
    letter, where, body = binder.parts
    for other in (a for test in where.parts[1:] for a, _, _ in list(links(test))[:1]):
        is_new = other.kind == "letter" and not other.parts and other.name in body.free
        outside = (_is_free_outside(other.name, binder, tree) for tree in trees)
        if is_new and other.name != letter.name and not any(outside):
            other.refuse(f"this may or may not bind {other.latex}; give it an operator of its own")


def _check_whole(binder: Node, letters: Letters) -> None:
    """Whether k is an integer decides \\exists k: n = 2k, and so does x in a sum up to x."""
    letter, where, _ = binder.parts
    first = list(links(where.parts[0])) if where.parts else []
    if binder.text in ("sum", "prod"):
        for end in (side for a, _, b in first for side in (a, b) if side.name != letter.name):
            if end.name in {"x", "y", "z"} - letters.explicit:
                end.refuse(
                    rf"{end.latex} may be real; write \lfloor {end.latex} \rfloor, "
                    rf"or give {end.latex} \in \mathbb{{Z}}"
                )
    is_typed = letter.name in letters.explicit or [sign for _, sign, _ in first] == [r"\in"]
    if letter.name not in _COUNTERS or is_typed or letters.counts(binder):
        return
    if any(letters.declares(kind, letter.text) for kind in letters.kinds):
        return
    if binder.text in ("any", *_BOUNDS):
        letter.refuse(
            rf"{letter.latex} may be an integer or a real; write {letter.latex} \in \mathbb{{Z}} "
            rf"or {letter.latex} \in \mathbb{{R}}"
        )
    if binder.text == "all":
        advice = rf"if not, write {letter.latex} \in \mathbb{{Z}}"
        letters.notes[f"{letter.latex} runs through the reals; {advice}"] = None


def _is_unranged(binder: Node) -> bool:
    """Whether it runs through integers, and nothing says which."""
    letter, where, _ = binder.parts
    found = (link for test in where.parts for link in links(test))
    is_limited = any(s != r"\ne" and letter.name in (a.name, b.name) for a, s, b in found)
    return ranges_over_integers(binder) and not is_limited


def _is_counted(name: str, node: Node) -> bool:
    """Whether the letter stands as a number outside all subscripts."""
    if node.kind in ("letter", "call", "chain"):
        return stands_as_number(name, node) and (node.kind != "letter" or node.name == name)
    return name in node.free and any(_is_counted(name, child) for child in node.children)


def _check_unranged(binder: Node, trees: Sequence[Node], letters: Letters) -> None:
    """An unknown size will do only while the statement says nothing more of that range."""
    letter = binder.parts[0]
    advice = rf"give {letter.latex} its range, as in {letter.latex} \in [n]"
    shared, goal = letters.range_of(letter.name), trees[-1]
    for name in sorted(_plain(goal, letters) & {"n", "N", letter.name.upper()}):
        if stands_as_number(name, goal) and not letters.is_random(name):
            binder.refuse(f"{name} may be the number of these terms; {advice}")
    for tree in trees:
        for other in _binders(tree):
            is_open = other.text == "any" or (other.text == "all" and tree is goal)
            is_apart = is_open or not _is_unranged(other)
            if is_apart and letters.range_of(other.parts[0].name) == shared:
                binder.refuse(f"this may or may not have the range of {other.latex}; {advice}")
        for entry in (node for node in walk(tree) if node.kind == "letter"):
            for place, index in enumerate(entry.parts):
                is_fixed = index.kind == "number" and index.text != "1" and tree is goal
                if is_fixed and letters.range_of(((entry.text, len(entry.parts)), place)) == shared:
                    binder.refuse(f"{entry.latex} may or may not be among these terms; {advice}")


def _check_moving(tree: Node, moving: str) -> None:
    """Along n → ∞, the C of \\exists C may be chosen before n or after it."""
    if tree.kind == "binder" and tree.text in _QUANTIFIERS and moving in tree.free:
        if moving not in tree.parts[1].free:
            tree.refuse(
                f"{tree.parts[0].latex} may be chosen before {moving} or after it; "
                rf"end this formula with its own \text{{ as }} {moving} \to ..."
            )
    elif tree.kind in ("and", "or", "not", "implies", "iff") or unbracketed(tree) is not tree:
        for part in tree.parts:
            _check_moving(part, moving)


def check(at: int, trees: Sequence[Node], letters: Letters, moving: str | None) -> None:
    """One of the formulas, of which the goal is last. `moving` is the x of a hypothesis x → a."""
    if moving:
        _check_moving(trees[at], moving)
    trees = [tree if moving else _closed(tree) for tree in trees]
    tree, others, is_goal = trees[at], [*trees[:at], *trees[at + 1 :]], at == len(trees) - 1
    if is_goal and tree.mark == "comma":
        tree.parts[1].refuse(
            r"this may be a second goal or a condition; write \land, or use --given"
        )
    if tree.mark == "implied" and any(tree.parts[0].name in other.free for other in others):
        index = tree.parts[0].latex
        tree.refuse(rf"this may be about one {index} or all; write \forall, or \land")
    for part in () if is_goal else tree.parts if tree.kind == "and" else [tree]:
        if moving not in part.free:
            rest = [other for other in tree.parts if other is not part and part is not tree]
            _check_one_or_all(part, [*rest, *others], letters)
            _check_rebound(part, others[-1])
        _check_dependents(part, others, letters)
    _check_hidden_arguments(tree, letters, frozenset())
    unranged: dict[str, Node] = {}
    for binder in _binders(tree):
        letter, _, body = binder.parts
        _check_whole(binder, letters)
        if binder.text in (*_BOUNDS, "any") or (binder.text == "all" and not is_goal):
            _check_pair(binder, trees)
        if binder.text in (*COUNTING, *_BOUNDS):
            _check_second(binder, trees)
        if binder.text in (*COUNTING, *_BOUNDS) and _is_unranged(binder):
            if _is_counted(letter.name, body):
                binder.refuse(f"the value depends on where {letter.latex} runs; give its range")
            if binder.text not in ("sup", "inf"):
                unranged.setdefault(letter.name, binder)
    for binder in unranged.values():
        _check_unranged(binder, trees, letters)
