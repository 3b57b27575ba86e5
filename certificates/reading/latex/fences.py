"""Pair a row's brackets and bars, and attach its scripts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from certificates.language import limits
from certificates.reading.latex.symbols import CONNECTIVES, RELATIONS
from certificates.reading.latex.tree import Node, Row, spanning

_PAIRS = {"()", "[]", "(]", "[)", r"\{\}", "||", r"\|\|"}
_PAIRS |= {r"\lfloor\rfloor", r"\lceil\rceil", r"\langle\rangle"}
_WALLS = {*RELATIONS.values(), *CONNECTIVES.values(), ",", ";", ":", r"\mid"}
_MOST_BARS = 60
_MOST_TRIES = 20_000
_NEST = r"write \left| ... \right|, or \lvert ... \rvert"


def fenced(row: Row, depth: int) -> list[Node]:
    """`depth` is the number of groups and brackets around the row."""
    stack: list[list[Node]] = [[]]
    for item in row:
        if item.kind == "open":
            stack.append([item])
            if len(stack) + depth > limits.NESTING:
                item.refuse(f"brackets are nested more than {limits.NESTING} deep")
        elif item.kind != "close":
            stack[-1].append(item)
        elif len(stack) == 1:
            item.refuse(f"this {item.text} closes nothing")
        elif (opening := stack[-1][0]).text + item.text not in _PAIRS:
            item.refuse(f"this {item.text} does not close the {opening.text} before it")
        else:
            inside = _barred(stack.pop()[1:])
            stack[-1].append(_fence(opening, inside, item))
    if len(stack) > 1:
        stack[-1][0].refuse(f"this {stack[-1][0].text} is never closed")
    return _scripted(_barred(stack[0]))


def _fence(opening: Node, inside: Row, closing: Node) -> Node:
    text, over = opening.text + closing.text, [opening, *inside, closing]
    match inside:
        case [Node("fence", "||", parts)] if text == "||":
            return spanning("fence", r"\|\|", parts, over)
    return spanning("fence", text, _scripted(inside), over)


def _barred(row: Row) -> list[Node]:
    """No bar pairs across a relation or a comma."""
    done, stretch = list[Node](), list[Node]()
    for item in row:
        if item.kind == "sign" and item.text in _WALLS:
            done, stretch = [*done, *_paired(stretch), item], []
        else:
            stretch.append(item)
    return done + _paired(stretch)


def _paired(row: Row) -> list[Node]:
    bars = [i for i, item in enumerate(row) if item.kind == "bar"]
    if not bars:
        return list(row)
    first = row[bars[0]]
    if len(bars) > _MOST_BARS:
        first.refuse(f"more than {_MOST_BARS} plain bars in one expression; {_NEST}")
    tries = list(islice(_readings(row, bars, "", ()), _MOST_TRIES))
    readings = sorted((_signed(row, bars, roles), roles) for roles in tries if roles)
    if not readings:
        first.refuse(f"these bars do not pair up; {_NEST}")
    if len(tries) == _MOST_TRIES or (readings[1:] and readings[0][0] == readings[1][0]):
        first.refuse(f"these bars pair up in more than one way; {_NEST}")
    role = dict(zip(bars, readings[0][1], strict=True))
    stack: list[list[Node]] = [[]]
    for i, item in enumerate(row):
        match role.get(i):
            case "(":
                stack.append([item])
            case ")":
                opening, *inside = stack.pop()
                stack[-1].append(_fence(opening, inside, item))
            case "|":
                stack[-1].append(replace(item, kind="sign", text=r"\mid"))
            case _:
                stack[-1].append(item)
    return stack[0]


def _signed(row: Row, bars: list[int], roles: str) -> int:
    """How many pairs begin with a sign. Nobody reads |x| - 2|y| with |-2| in its middle."""
    return sum(row[i + 1].is_sign("+", "-") for i, r in zip(bars, roles, strict=True) if r != ")")


def _readings(row: Row, bars: list[int], roles: str, unclosed: tuple[str, ...]) -> Iterator[str]:
    """Each way for every bar to open, close or separate, and an empty string for each dead end."""
    if len(roles) == len(bars) or len(unclosed) > len(bars) - len(roles):
        yield "" if unclosed else roles
        return
    at = bars[len(roles)]
    before, after = row[at - 1] if at else None, row[at + 1] if at + 1 < len(row) else None
    ends = before is not None and (
        roles[-1] == ")" if before.kind == "bar" else before.kind != "sign" or before.text == "!"
    )
    starts = after is not None and after.kind != "script"
    starts &= after is None or after.kind != "sign" or after.text in ("+", "-")
    yield ""
    if ends and unclosed[-1:] == (row[at].text,):
        yield from _readings(row, bars, roles + ")", unclosed[:-1])
    if starts:
        yield from _readings(row, bars, roles + "(", (*unclosed, row[at].text))
    if ends and starts and not unclosed and row[at].text == "|" and "|" not in roles:
        yield from _readings(row, bars, roles + "|", unclosed)


def _scripted(row: Row) -> list[Node]:
    done: list[Node] = []
    for item in row:
        if item.kind != "script":
            done.append(item)
            continue
        if not done:
            item.refuse(f"this {item.text} has nothing before it")
        base, side = done.pop(), "below" if item.text == "_" else "above"
        script: Node = replace(item, kind="row", text="")
        if old := getattr(base, side):
            if side == "above" and all(part.is_sign(r"\prime") for part in old.parts):
                script = spanning("row", "", [*old.parts, *item.parts], [old, item])
            elif base.mark == "braced":
                base = spanning("group", "", [base])
            else:
                item.refuse(f"a double {item.text} is an error in TeX; put one of them in braces")
        base = replace(base, below=script) if side == "below" else replace(base, above=script)
        done.append(replace(base, tokens=base.tokens + item.tokens))
    return done
