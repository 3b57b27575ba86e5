"""A letter as a variable, an entry or an unknown function, and a bracket after it."""

from collections.abc import Sequence
from dataclasses import replace

from certificates.language.sorts import (
    BOOL,
    EVENT,
    INT,
    MATRIX,
    OUTCOME,
    RANDOM_VARIABLE,
    RANDOM_VECTOR,
    REAL,
    VECTOR,
    FunctionSort,
    RecordSort,
    Sort,
    is_random,
)
from certificates.language.statements import Definition
from certificates.language.terms import ZERO, Term, make
from certificates.reading.forms import orders
from certificates.reading.latex.context import Context, notation, numbered
from certificates.reading.latex.integer_letters import keys
from certificates.reading.latex.tree import Node

_SUFFIXES = "pow", "factorial", "double factorial", "percent", "transpose", "entry", "field", "side"
_SORTS: dict[str, Sort] = {"random": RANDOM_VARIABLE, "events": EVENT, "vectors": VECTOR}
_SORTS |= {"matrices": MATRIX}
_ONE_RANDOM = RANDOM_VARIABLE, RANDOM_VECTOR
IDENTITIES = "I", "I_bold", "I_rm", "I_sf", "I_bb", "Id", "id"
ORDERS = {"O": "O", "O_cal": "O", "O_rm": "O", "O_scr": "O", "o": "o", "o_rm": "o", "o_cal": "o"}
ORDERS |= {"Omega": "Omega", "Theta": "Theta", "omega": "omega"}


def look_up(
    context: Context, letter: Node
) -> tuple[Term | Definition | RecordSort, Sequence[Node]] | None:
    """What is bound or known by this name, and the indices that are no part of the name."""
    for count in range(len(letter.parts), -1, -1):
        name = replace(letter, parts=letter.parts[:count]).name
        if found := context.bound.get(name) or context.letters.known.get(name):
            is_plain = isinstance(found, Term) and found.sort in (INT, REAL)
            # Beside a bound x, x_0 is another letter.
            return None if is_plain and letter.parts[count:] else (found, letter.parts[count:])
    return None


def is_euler(context: Context, node: Node) -> bool:
    if node.kind != "letter" or node.parts or look_up(context, node):
        return False
    return node.text == "e_rm" or (node.text == "e" and not _is_declared(context, "e"))


def _is_declared(context: Context, name: str) -> bool:
    letters = context.letters
    return name in letters.explicit or any(letters.declares(kind, name) for kind in letters.kinds)


def entry(context: Context, table: Term, indices: Sequence[Node], at: Node) -> Term:
    for index in indices:
        table = notation(at, "a[b]", a=table, b=context.term(index))
    return table


def _sort(context: Context, letter: Node) -> Sort:
    if sort := declared_sort(context, letter):
        return sort
    return REAL if keys(letter).isdisjoint(context.letters.integers) else INT


def declared_sort(context: Context, letter: Node) -> Sort | None:
    """A letter that is declared both random and a vector is a random vector."""
    kinds = [kind for kind in _SORTS if context.letters.declares(kind, letter.text)]
    if kinds == ["random", "vectors"]:
        return RANDOM_VECTOR
    if kinds[1:]:
        letter.refuse(f"{letter.latex} is declared among both the {kinds[0]} and the {kinds[1]}")
    return _SORTS[kinds[0]] if kinds else None


def _derived_sort(letter: Node, arguments: Sequence[Term]) -> Sort | None:
    """At a vector, a gradient is a vector and a Hessian a matrix."""
    marks = letter.text.split("_") if any(a.sort is VECTOR for a in arguments) else []
    return VECTOR if "grad" in marks else MATRIX if "hessian" in marks else None


def _is_identity(context: Context, letter: Node) -> bool:
    letters = context.letters
    if letter.text not in IDENTITIES or letter.name in letters.explicit:
        return False
    is_sized = not letter.parts or letter.name[-2:] in ("_d", "_n", "_m", "_p")
    is_linear = letters.kinds.get("matrices") or letters.kinds.get("vectors")
    is_other = letters.is_random(letter.text) or letters.declares("vectors", letter.text)
    return bool(is_sized and is_linear and not is_other and letter.free.isdisjoint(context.bound))


def applied(
    context: Context,
    letter: Node,
    arguments: Sequence[Term] = (),
    result: Sort | None = None,
    over: Sort = REAL,
) -> Term:
    """An undeclared letter at its indices and these arguments."""
    letters, family = context.letters, (letter.text, len(letter.parts))
    if letter.text.startswith(("one_", "zero_")) or letter.text[1:4] == "_bb":
        letter.refuse(f"{letter.latex} is no number, and has no meaning here")
    if letter.mark == "operator" and not arguments:
        letter.refuse(f"{letter.latex} needs its argument in brackets")
    if letter.text in letters.packed and any(
        len(i.name) > 1 and i.kind == "number" for i in letter.parts
    ):
        letter.refuse(f"{letter.latex} may have one index or two; part them with a comma")
    is_flat = family not in letters.running and bool(letter.name)
    name = letter.name if is_flat else letter.text
    sort = result or _derived_sort(letter, arguments) or _sort(context, letter)
    if sort is INT and not is_flat and f"{name}_" not in letters.integers:
        sort = REAL
    if sort is INT and not arguments and name not in letters.explicit:
        context.note(f"{name} is read as an integer, since it is used as one")
    indices = [] if is_flat else [context.term(index) for index in letter.parts]
    if not indices and not arguments:
        return notation(letter, "a", a=letters.variable((name, 0, 0), name, sort))
    if any(value.sort is BOOL for value in (*indices, *arguments)):
        letter.refuse(f"{letter.latex} is given a condition, where a number is expected")
    index_sort = REAL if family in letters.over_reals else INT
    sorts = [index_sort if i.sort in (INT, REAL) else i.sort for i in indices]
    sorts += [over if a.sort is INT else a.sort for a in arguments]
    key, suffix = (
        (name, len(indices), len(arguments)),
        "" if result is BOOL else "_of" if arguments else "_at",
    )
    if is_random(sort):
        sorts, sort = [*sorts, OUTCOME], sort.result
    function = letters.variable(key, name, FunctionSort(tuple(sorts), sort), suffix)
    values = numbered("a", [*indices, *arguments])
    return notation(letter, f"f({', '.join(values)})", f=function, **values)


def letter(context: Context, node: Node, expected: Sort | None) -> Term:
    if found := look_up(context, node):
        return entry(
            context,
            notation(node, "a", a=found[0])
            if not isinstance(found[0], Definition)
            else notation(node, "a", expected, a=found[0]),
            found[1],
            node,
        )
    if is_euler(context, node):
        return notation(node, "exp(1)")
    if node.name in ("pi", "pi_rm") and not _is_declared(context, "pi"):
        return notation(node, "pi")
    if node.name == "zero_bold":
        return ZERO
    if node.name == "Id" or _is_identity(context, node):
        context.note(f"{node.latex} is read as the identity matrix")
        return make("identity")
    if node.text in context.letters.sets:
        node.refuse(f"{node.latex} is a set, and here a number is expected")
    return applied(context, node)


def is_factor(context: Context, call: Node) -> bool:
    """Whether the letter before a bracket multiplies it."""
    head, brackets = call.parts
    letter = head.parts[0] if head.kind == "pow" else head
    if letter.kind != "letter":
        return False
    if found := look_up(context, letter):
        sort = found[0].sort if isinstance(found[0], Term) else None
        return bool(sort) and (not isinstance(sort, FunctionSort) or sort in _ONE_RANDOM)
    letters = context.letters
    if letter.mark == "operator" or letters.declares("functions", letter.text):
        return False
    if letters.declares("matrices", letter.text) or (
        head is not letter and letters.declares("vectors", letter.text)
    ):
        return True
    if declared_sort(context, letter) == RANDOM_VARIABLE and letters.has_random(brackets):
        return True
    if letters.declares("vectors", letter.text):
        return False
    is_constant = letter.name in ("e", "e_rm", "pi") and [p.kind for p in brackets.parts] not in (
        ["letter"],
        ["given"],
    )
    return is_constant or (letter.text, len(letter.parts)) in letters.numbers


def as_factors(context: Context, node: Node) -> list[Node]:
    """k(m + 2)^2 as k and (m + 2)^2, if k is a number. Otherwise the node alone."""
    if node.kind == "call" and is_factor(context, node):
        if len(node.parts[1].parts) != 1 or node.parts[1].parts[0].kind == "given":
            node.refuse(f"{node.parts[0].latex} is both a number and a function; rename one")
        return [node.parts[0], replace(node.parts[1], text="()")]
    if node.kind in _SUFFIXES or (node.kind, node.text) == ("add", "-"):
        found = as_factors(context, node.parts[0])
        if len(found) > 1 and node.kind == "add":
            return [replace(node, parts=(found[0],)), found[1]]
        if len(found) > 1:
            return [found[0], replace(node, parts=(found[1], *node.parts[1:]))]
    return [node]


def _known_call(context: Context, node: Node, function: Term | Definition | RecordSort) -> Term:
    given = node.parts[1].parts
    if isinstance(function, RecordSort):
        pairs = [part.parts for part in given if part.kind == "chain" and part.parts[1].text == "="]
        if len(given) != len(function.fields) or [len(pair) for pair in pairs] != [3] * len(given):
            node.refuse(f"write each field of {function.name} as name = value")
        if [pair[0].name.removesuffix("_rm") for pair in pairs] != list(dict(function.fields)):
            node.refuse(f"{function.name} has the fields {', '.join(dict(function.fields))}")
        sorts = dict(function.fields).values()
        values = numbered("a", [context.term(p[2], s) for p, s in zip(pairs, sorts, strict=True)])
        listed = ", ".join(map("=".join, zip(dict(function.fields), values, strict=True)))
        return notation(node, f"f({listed})", f=function, **values)
    if isinstance(function, Definition):
        expected = [parameter.sort for parameter in function.parameters]
    else:
        expected = list(function.sort.parameters) if isinstance(function.sort, FunctionSort) else []
    expected = [sort for sort in expected if sort is not OUTCOME]
    if len(given) != len(expected):
        node.refuse(f"{node.parts[0].latex} takes {len(expected)} argument(s)")
    values = numbered("a", [context.term(*pair) for pair in zip(given, expected, strict=True)])
    return notation(node, f"f({', '.join(values)})", f=function, **values)


def call(context: Context, node: Node) -> Term:
    """A function at its arguments."""
    head, brackets = node.parts
    if head.kind == "prime":
        curve = context.term(head.parts[0], FunctionSort((REAL,), REAL))
        return derivative_at(node, curve, context.term(brackets))
    if head.kind != "letter":
        head.refuse(
            f"{node.latex} may be a power, an iterate, an inverse or a product; "
            r"write f(x)^2, or put \cdot before the bracket"
        )
    if found := look_up(context, head):
        if found[1]:
            head.refuse(f"{head.latex} takes no subscript")
        return _known_call(context, node, found[0])
    if context.approach and head.name in ORDERS and len(brackets.parts) == 1:
        growth = context.term(brackets.parts[0], REAL)
        return orders.stand_in(context.approach.symbols, ORDERS[head.name], growth)
    if head.text.split("_")[0] in ("O", "o", "Omega", "Theta"):
        if head.name in ORDERS and len(brackets.parts) == 1:
            node.refuse(rf"{node.latex} needs a hypothesis such as n \to \infty or x \to 0")
        node.refuse(rf"{node.latex} is not in the notation, which has O, o, \Omega, \omega, \Theta")
    if head.text.endswith("_prime") and head.text.removesuffix("_prime") in context.letters.called:
        head.refuse(f"{head.latex} would be unrelated to the function without a prime; rename it")
    if not brackets.parts:
        node.refuse(f"{node.latex} has no argument")
    value = applied(context, head, [context.term(part) for part in brackets.parts])
    context.note(f"{head.latex} is read as an unknown function; a product needs \\cdot")
    return value


def derivative_at(node: Node, curve: Term, point: Term) -> Term:
    return notation(node, "a", a=make("derivative", curve, notation(node, "a", REAL, a=point)))
