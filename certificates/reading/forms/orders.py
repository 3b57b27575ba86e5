"""Relations with O, o, Ω, ω and Θ in them.

On the left of a relation each symbol is any such function, and on the right some such function.
Ω, ω and Θ have the sign of their argument, so that exp(-Ω(n)) is small. Only as the whole right
side of an equation do they speak of size alone.
"""

from collections.abc import Mapping

from certificates.language.sorts import INT, REAL, FunctionSort
from certificates.language.terms import (
    ZERO,
    Term,
    abstract,
    conjunction,
    conjuncts,
    make,
    quantify,
    substitute,
    subterms,
    variable,
)
from certificates.reading.forms import Unreadable
from certificates.reading.forms.limiting import along

KINDS = ("O", "o", "Omega", "omega", "Theta")
Symbols = dict[Term, tuple[str, Term]]
"""For the variable that stands in for each symbol: its kind, and its argument."""


def stand_in(symbols: Symbols, kind: str, argument: Term) -> Term:
    """A real variable for one more symbol. No two are equal, whatever their arguments."""
    if not argument.free.isdisjoint(symbols):
        raise Unreadable(f"one order symbol stands inside another, {kind}")
    symbols[symbol := variable(f"·order{len(symbols)}", REAL)] = kind, argument
    return symbol


def eventually(way: Term, x: Term, formula: Term, symbols: Symbols) -> Term:
    """That the formula holds once x is near enough. Each link of a chain has its own functions."""
    if formula.free.isdisjoint(symbols):
        return along("eventually", way, x, formula)
    return conjunction(_link(way, x, link, symbols) for link in conjuncts(formula))


def equivalent(way: Term, x: Term, f: Term, g: Term) -> Term:
    """f ~ g."""
    return _has_order(way, x, make("sub", f, g), "o", g, is_signed=False)


def _has_order(way: Term, x: Term, f: Term, kind: str, g: Term, is_signed: bool) -> Term:
    op = "little_o" if kind in ("o", "omega") else "big_o"
    pairs = {"O": [(f, g)], "o": [(f, g)], "Theta": [(f, g), (g, f)]}.get(kind, [(g, f)])
    parts = [make(op, way, abstract([x], a), abstract([x], b)) for a, b in pairs]
    if is_signed and kind not in ("O", "o"):
        parts.append(along("eventually", way, x, make("ge", make("mul", f, g), ZERO)))
    return conjunction(parts)


def _link(way: Term, x: Term, link: Term, symbols: Symbols) -> Term:
    if link.free.isdisjoint(symbols):
        return along("eventually", way, x, link)
    if link.op not in ("eq", "lt", "le", "gt", "ge") or link.args[0].sort not in (INT, REAL):
        raise Unreadable("an order symbol can stand only in an equation or an inequality")
    if any(t.op == "lambda" and not t.free.isdisjoint(symbols) for t in subterms(link)):
        raise Unreadable("an order symbol cannot stand inside a sum, a limit or the like")
    left, right = ([s for s in symbols if s in side.free] for side in link.args)
    taken = {
        v.name for term in (link, way, x, *(g for _, g in symbols.values())) for v in term.free
    }
    names = (
        name for i in range(1, 2 + len(taken) + len(symbols)) if (name := f"h{i}") not in taken
    )
    functions = {s: variable(next(names), FunctionSort((x.sort,), REAL)) for s in (*left, *right)}
    values = {s: make("apply", function, x) for s, function in functions.items()}

    def orders(side: list[Term]) -> Term:
        kinds = ((values[s], *symbols[s]) for s in side)
        return conjunction(_has_order(way, x, *kind, is_signed=True) for kind in kinds)

    claim = _solved(way, x, link, right, symbols, values)
    if claim is None:
        holds = along("eventually", way, x, substitute(link, values))
        claim = quantify("any", [functions[s] for s in right], conjunction([orders(right), holds]))
    if not left:
        return claim
    return quantify("all", [functions[s] for s in left], make("implies", orders(left), claim))


def _solved(
    way: Term, x: Term, link: Term, right: list[Term], symbols: Symbols, values: Mapping[Term, Term]
) -> Term | None:
    """With one symbol added on the right, the relation says what its function can be."""
    if len(right) != 1:
        return None
    (symbol,), (kind, g) = right, symbols[right[0]]
    gap, side, is_above = substitute(link.args[0], values), link.args[1], link.op == "le"
    while side is not symbol:
        match side.op, side.args:
            case "add", (a, b):
                side, rest = (a, b) if symbol in a.free else (b, a)
                gap = make("sub", gap, rest)
            case "sub", (a, b) if symbol in a.free:
                side, gap = a, make("add", gap, b)
            case "sub", (a, b):
                side, gap, is_above = b, make("sub", a, gap), not is_above
            case "neg", (a,):
                side, gap, is_above = a, make("neg", gap), not is_above
            case _:
                return None
    if symbol in gap.free:
        return None
    if link.op == "eq":
        return _has_order(way, x, gap, kind, g, is_signed=link.args[1] is not symbol)
    if link.op in ("le", "ge") and kind in ("O", "o"):
        return _has_order(way, x, make("max" if is_above else "min", gap, ZERO), kind, g, False)
    return None
