"""Read dots between terms in which one index runs, as in a_1 + \\dots + a_n."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count

from certificates.reading.latex.symbols import ADVICE
from certificates.reading.latex.tree import Node, Row, outline, spanning, unbracketed

_Linear = Counter[str]
"""Whole multiples of letters, and the constant under the empty name."""
_SMALL = 10
_Path = tuple[int, ...]
_Places = dict[_Path, tuple[_Linear, _Linear]]


@dataclass(frozen=True)
class Run:
    """The items from `start` to before `stop` are `body`, for `letter` from `low` to `high`."""

    start: int
    stop: int
    letter: Node
    low: Node
    high: Node
    body: Node

    def binder(self, name: str, over: Row) -> Node:
        parts = self.letter, between(self.low, self.letter, self.high), self.body
        return spanning("binder", name, parts, over, mark="whole")


def between(low: Node, letter: Node, high: Node) -> Node:
    at_most = Node("sign", r"\le", (), letter.tokens)
    return spanning("where", "", [spanning("chain", "", [low, at_most, letter, at_most, high])])


def linear(node: Node) -> _Linear | None:
    match node := unbracketed(node):
        case Node("number", text) if text.isdigit() and len(text) < 20:
            return Counter({"": int(text)})
        case Node("letter", name, ()):
            return Counter({name: 1})
        case Node("product", "  " | " *", (Node("number", text), part)) if text.isdigit():
            form = linear(part)
            return None if form is None else _combined(Counter(), form, int(text))
        case Node("add", signs, parts):
            total: _Linear = Counter()
            for sign, part in zip(signs, parts, strict=True):
                if (form := linear(part)) is None:
                    return None
                total = _combined(total, form, -1 if sign == "-" else 1)
            return total
    return None


def _combined(first: _Linear, second: _Linear, times: int) -> _Linear:
    return Counter({name: first[name] + times * second[name] for name in (*first, *second)})


def _node(form: _Linear, like: Node) -> Node:
    terms = sorted(((n, c) for n, c in form.items() if c), key=lambda t: (t[1] < 0, not t[0]))
    parts = []
    for name, times in terms or [("", 0)]:
        size, letter = Node("number", str(abs(times))), Node("letter", name, (), like.tokens)
        product = letter if abs(times) == 1 else Node("product", " *", (size, letter))
        parts.append(product if name else size)
    signs = "".join("-" if times < 0 else "+" for _, times in terms) or "+"
    return parts[0] if signs == "+" else Node("add", signs, tuple(parts), like.tokens)


def _padded(first: Node, last: Node, is_base: bool) -> Node:
    """The first term in the shape of the last: x is x^1 or x/1, and 4 is 2^2 beside n^2 or 2^n."""
    if first.kind == last.kind or last.kind not in ("brackets", "pow", "frac"):
        return first
    if last.kind == "brackets":
        return replace(last, parts=(first,))
    if last.kind == "pow" and first.kind == "number":
        base, power = last.parts
        for small in (Node("number", str(k)) for k in range(_SMALL)):
            a, b = (small, power) if is_base else (base, small)
            is_plain = a.text.isdigit() and b.text.isdigit() and len(a.text + b.text) < 5
            if first.text == (
                str(int(a.text) ** int(b.text)) if is_plain else "1" * (b.text == "0")
            ):
                return replace(last, parts=(a, b))
    return replace(last, parts=(first, Node("number", "1")))


def _differences(first: Node, last: Node, known: _Places, at: _Path = ()) -> _Places | None:
    """Where in the last tree the two differ, with the whole number that each has there."""
    if outline(first, {}) == outline(last, {}):
        return {}
    a, b = linear(first), linear(last)
    if a is not None and b is not None:
        return {at: (a, b)}
    is_base = last.kind == "pow" and not last.parts[1].free
    if is_base and not known and first.text == "1":
        return None  # 1 + ... + x^9 could be the powers of x, or the ninth powers up to x
    first = _padded(first, last, (*at, 0) in known if known else is_base)
    bare = (replace(node, text=node.text.replace("*", " "), parts=()) for node in (first, last))
    shapes = [outline(node, {}) for node in bare]
    if shapes[0] != shapes[1] or len(first.parts) != len(last.parts) or last.kind == "unread":
        return None
    found: _Places = {}
    for i, (one, other) in enumerate(zip(first.parts, last.parts, strict=True)):
        if (inner := _differences(one, other, known, (*at, i))) is None:
            return None
        found |= inner
    return found


def _distance(places: _Places) -> _Linear | None:
    """How far the index runs, if all that differs runs alike."""
    steps = [_combined(b, a, -1) for a, b in places.values()]
    return steps[0] if steps and all(step == steps[0] for step in steps) else None


def _put(node: Node, at: _Path, new: Node) -> Node:
    if not at:
        return new
    parts = list(node.parts)
    parts[at[0]] = _put(parts[at[0]], at[1:], new)
    return replace(node, parts=tuple(parts))


def _offsets(neighbours: Row, last: Node, places: _Places, origin: _Linear) -> list[int]:
    """How far from its end of the dots each neighbour is, for as long as they look alike."""
    found = []
    for neighbour in neighbours:
        there = _differences(neighbour, last, places) or {}
        if there.keys() != places.keys() or (distance := _distance(there)) is None:
            break
        offset = _combined(distance, origin, -1)
        if any(times for name, times in offset.items() if name):
            break
        found.append(offset[""])
    return found


def _unused(items: Row) -> str:
    taken = frozenset[str]().union(*(item.free for item in items))
    return next(c for n in count() for c in (f"{i}{n or ''}" for i in "ijkl") if c not in taken)


def read_run(items: Row, at: int, is_range: bool = False) -> Run:
    """The run through the dots at this position, with every neighbour that belongs to it."""
    dots, problem = items[at], ADVICE[r"\dots"]
    if not 0 < at < len(items) - 1:
        dots.refuse(problem)
    last = items[at + 1]
    if len(items) == 3 and is_range:
        letter = Node("letter", _unused(items), (), dots.tokens)
        return Run(0, 3, letter, items[0], last, letter)
    places = _differences(items[at - 1], last, {}) or {}
    if (length := _distance(places)) is None:
        dots.refuse(problem)
    before = _offsets(items[: at - 1][::-1], last, places, length)
    after = [-offset for offset in _offsets(items[at + 2 :], last, places, Counter())]
    start, end = next(iter(places.values()))
    slopes = [times for name, times in length.items() if name and times]
    step = (before or after or [max(slopes) if slopes else 1 - 2 * (length[""] < 0)])[0]
    is_steady = all(side == [step * (k + 1) for k in range(len(side))] for side in (before, after))
    is_backward = not slopes and length[""] * step < 0
    is_multiple = any(abs(times) > 1 for name, times in end.items() if name)
    if not step or not is_steady or is_backward or (is_multiple and not before + after):
        dots.refuse(problem)
    if any(times % step for times in length.values()):
        dots.refuse(problem)
    # In (x + 1) ... (x + n) it is not x + 1 that runs, and in 1 + 3 + ... not the odd number.
    stride = abs(step)
    fixed = Counter({name: times for name, times in end.items() if name and start[name] == times})
    fixed[""] = end[""] % stride
    counts = [_combined(form, fixed, -1) for form in (start, end)]
    if any(times % stride for form in counts for times in form.values()):
        dots.refuse(problem)
    name, body = _unused(items), last
    for place, (_, value) in places.items():
        index = _combined(Counter({name: stride}), _combined(value, counts[1], -1), 1)
        body = _put(body, place, _node(index, dots))
    start, end = (Counter({n: times // stride for n, times in form.items()}) for form in counts)
    one = Counter({"": step // stride})
    ends = _combined(start, one, -len(before)), _combined(end, one, len(after))
    low, high = (_node(form, dots) for form in ends[:: one[""]])
    letter = Node("letter", name, (), dots.tokens)
    return Run(at - 1 - len(before), at + 2 + len(after), letter, low, high, body)


def gathered(items: Row, signs: str, name: str) -> tuple[list[Node], str]:
    """The items and the sign before each, with a binder of this name in place of each run."""
    items = list(items)
    while dots := [i for i, item in enumerate(items) if item.kind == "dots"]:
        run = read_run(items, dots[0], name == "range")
        over, inner = items[run.start : run.stop], set(signs[run.start : run.stop])
        if "/" in inner or (name == "sum" and len(inner) > 1):
            items[dots[0]].refuse(ADVICE[r"\dots"])
        items[run.start : run.stop] = [run.binder("list" if name == "range" else name, over)]
        signs = signs[: run.start + 1] + signs[run.stop :]
    return items, signs


def listed(items: Row, name: str = "list") -> list[Node]:
    """In a list a, ..., b any two ends make a range of integers, unless they are alike."""
    if name == "list" and [item.kind == "dots" for item in items] == [False, True, False]:
        ends = unbracketed(items[0]), unbracketed(items[2])
        is_family = ends[0].parts and (ends[0].kind, ends[0].text) == (ends[1].kind, ends[1].text)
        is_plain = None not in map(linear, ends) or not is_family
        name = "range" if is_plain else name
    return gathered(items, "," * len(items), name)[0]
