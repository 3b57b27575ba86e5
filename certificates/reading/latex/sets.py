"""Sets: whether something is a member, and a range of integers that holds all the members."""

from certificates.language.sorts import (
    BOOL,
    EVENT,
    INT,
    MATRIX,
    OUTCOME,
    RANDOM_VARIABLE,
    RANDOM_VECTOR,
    REAL,
    SEQUENCE,
    VECTOR,
    FunctionSort,
    RecordSort,
    Scalar,
    Sort,
    TableSort,
    is_random,
    is_value,
)
from certificates.language.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    conjunction,
    make,
    number,
)
from certificates.reading.latex import naming
from certificates.reading.latex.context import Context, notation, numbered
from certificates.reading.latex.letter_kinds import space_of
from certificates.reading.latex.tree import Node, unbracketed

_SPACES: dict[str, Sort] = {
    str(sort): sort for sort in (VECTOR, MATRIX, RANDOM_VARIABLE, EVENT, RANDOM_VECTOR)
}
_SIGNED = {"N_bb": "a >= 0", "Z_bb": "True", "R_bb": "True"}
_SIGNED |= dict.fromkeys(("N_plus_bb", "N_bb_subplus", "N_star_bb", "Z_plus_bb"), "a >= 1")


def successor(term: Term) -> Term:
    """One more, in the form that a claims file would write."""
    if term.op == "number":
        return number(term.data + 1)
    return term.args[0] if term.op == "sub" and term.args[1] is ONE else make("add", term, ONE)


def infinity(node: Node) -> int:
    """1 or -1 if the node is that infinity, and otherwise 0."""
    if node.kind == "add" and node.text == "-":
        return -infinity(node.parts[0])
    return int(node.text == r"\infty" and node.kind == "constant")


def sort_named(context: Context, node: Node) -> Sort | None:
    """The type that this set is the whole of."""
    match node := unbracketed(node):
        case Node("letter", "R_bb" | "Z_bb", ()):
            return REAL if node.text == "R_bb" else INT
        case Node("letter", name, ()) if name in _SPACES and name not in context.letters.known:
            return _SPACES[name]
        case Node("pow") if space := space_of(node):
            return space
        case Node("letter") if isinstance(
            record := context.letters.known.get(node.name), RecordSort
        ):
            return record
        case Node("brackets", r"\{\}", (Node("constant", "true"), Node("constant", "false"))):
            return BOOL
        case Node("pow", _, (Node("letter", "R_bb"), Node("letter", "N_bb"))):
            return SEQUENCE
        case Node("pow", _, (base, axes)) if isinstance(entry := sort_named(context, base), Scalar):
            sizes = axes.parts if axes.kind == "product" else (axes,)
            return (
                TableSort(entry, len(sizes)) if all(s.text == r"\bullet" for s in sizes) else None
            )
        case Node("chain", _, (inputs, Node("sign", r"\to"), output)):
            parts = (*(inputs.parts if inputs.kind == "product" else (inputs,)), output)
            sorts = [sort for part in parts if (sort := sort_named(context, part))]
            if len(sorts) == len(parts) and all(map(is_value, sorts[:-1])):
                *parameters, result = sorts
                if is_random(result) and len(result.parameters) == 1:
                    return FunctionSort((*parameters, OUTCOME), result.result)
                return FunctionSort(tuple(parameters), result) if is_value(result) else None
    return None


def run_ends(node: Node) -> tuple[Node, Node] | None:
    """The ends of \\{a, \\dots, b\\}."""
    match node:
        case Node(
            "brackets", r"\{\}", (Node("binder", "list", (letter, where, body), mark="whole"),)
        ):
            ends = where.parts[0].parts
            return (ends[0], ends[-1]) if body.name == letter.name else None
    return None


def exact_range(context: Context, node: Node) -> Term | None:
    """The domain that has just these members."""
    if ends := run_ends(node):
        return make("range", context.term(ends[0], INT), successor(context.term(ends[1], INT)))
    match node:
        case Node("brackets", "[]", (size,)):
            return make("range", ONE, successor(context.term(size, INT)))
        case Node("cap", _, (Node("brackets", "[)", (start, stop)), Node("letter", "Z_bb", ()))):
            if not infinity(stop):
                return make("range", context.term(start, INT), context.term(stop, INT))
        case Node("function", "maps", (n, k)):
            return make("maps", context.term(n, INT), context.term(k, INT))
    return None


def _universe(context: Context) -> Term:
    context.note("each set is read as a finite set of natural numbers, all under `universe`")
    return make("range", ZERO, context.letters.variable("universe", "universe", INT, "_size"))


def cover(context: Context, node: Node) -> Term | None:
    """A range that holds all the members, if the set is finite."""
    node = unbracketed(node)
    if found := exact_range(context, node):
        return found
    if node.kind == "letter" and node.text in context.letters.sets:
        return _universe(context) if context.letters.are_sets_finite else None
    if node.kind == "brackets" and len(node.parts) == 1 and node.parts[0].text == "list":
        letter, where, body = node.parts[0].parts
        first = where.parts[0].parts if where.parts else ()
        is_subset = body.name == letter.name and len(first) == 3 and first[1].text == r"\in"
        return cover(context, first[2]) if is_subset else None
    if node.kind in ("cap", "setminus", "cup"):
        left, right = (cover(context, part) for part in node.parts)
        return (left if left is right else None) if node.kind == "cup" else left
    if node.kind == "binder" and node.text == "bigcup" and node.parts[2].kind == "letter":
        return cover(context, node.parts[2])
    return None


def _number_set(context: Context, x: Term, node: Node) -> Term:
    template = _SIGNED.get(node.text)
    if node.text == "R_bb_plusplus":
        template = "a > 0"
    match node.parts:
        case (Node("number", "0"),) if node.text == "N_bb":
            pass
        case (Node("bound", sign, (end,)),) if template:
            template = f"a {sign} b"
            return conjunction(
                [_is_of(x, node), notation(node, template, a=x, b=context.term(end))]
            )
        case (_, *_):
            template = None
    if template is None:
        node.refuse(
            rf"{node.latex} has no single meaning; write x \in \mathbb{{Z}}, x > 0 or x \ge 0"
        )
    return conjunction([_is_of(x, node), notation(node, template, a=x)])


def _is_of(x: Term, numbers: Node) -> Term:
    is_plain = notation(numbers, "a", REAL, a=x).sort is INT or numbers.text[0] == "R"
    return TRUE if is_plain else notation(numbers, "floor(a) == a", a=x)


def _interval(context: Context, x: Term, node: Node) -> Term:
    (low, high), tests = node.parts, []
    if infinity(low) != -1:
        tests.append(
            notation(node, "a < x" if node.text[0] == "(" else "a <= x", a=context.term(low), x=x)
        )
    if infinity(high) != 1:
        tests.append(
            notation(node, "x < a" if node.text[1] == ")" else "x <= a", a=context.term(high), x=x)
        )
    return conjunction(tests)


def membership(context: Context, x: Term, node: Node, within: Term | None = None) -> Term:
    """That x is in the set. It may be known to be `within` a range."""
    node = unbracketed(node)
    if domain := exact_range(context, node):
        if domain is within:
            return TRUE
        if x.sort is REAL and domain.op == "range":
            return notation(
                node, "floor(x) == x and a <= x < b", x=x, a=domain.args[0], b=domain.args[1]
            )
        return make(
            "member",
            notation(node, "a", INT if domain.op == "range" else TableSort(INT, 1), a=x),
            domain,
        )
    if sort_named(context, node) == x.sort:
        return TRUE
    match node:
        case Node("letter", name) if name[:2] in (
            "N_",
            "Z_",
            "R_",
            "Q_",
            "C_",
        ) and "bb" in name.split("_"):
            return _number_set(context, x, node)
        case Node("letter", name) if name in context.letters.sets:
            if not context.letters.are_sets_finite:
                return naming.applied(context, node, [x], BOOL)
            x, domain = notation(node, "a", INT, a=x), _universe(context)
            inside = TRUE if domain is within else make("member", x, domain)
            return conjunction([inside, naming.applied(context, node, [x], BOOL, over=INT)])
        case Node("constant", r"\emptyset"):
            return FALSE
        case Node("brackets", "()" | "[]" | "(]" | "[)", (_, _)):
            return _interval(context, x, node)
        case Node("brackets", r"\{\}", parts):
            tests = numbered("a", [_is_listed(context, x, part, within) for part in parts])
            return notation(node, " or ".join(tests) or "False", **tests)
        case Node("cup" | "cap" | "setminus", _, parts):
            a, b = (membership(context, x, part, within) for part in parts)
            if node.kind == "cup":
                return notation(node, "a or b", a=a, b=b)
            return conjunction([a, b if node.kind == "cap" else make("not", b)])
        case Node("binder", "bigcup" | "bigcap"):
            return _quantified(context, x, node, "any" if node.text == "bigcup" else "all", r"\in")
    node.refuse(f"{node.latex} is not a set that the notation has")


def _quantified(context: Context, x: Term, binder: Node, name: str, sign: str) -> Term:
    letter, where, body = binder.parts
    element = Node("letter", "member?", (), binder.tokens)
    test = Node("chain", "", (element, Node("sign", sign), body), binder.tokens)
    whole = Node(
        "binder",
        name,
        (letter, where, test),
        binder.tokens,
        mark="whole" if binder.text != "list" else binder.mark,
    )
    return context.binding(element, x).term(whole)


def _is_listed(context: Context, x: Term, part: Node, within: Term | None) -> Term:
    if part.kind != "binder" or part.text != "list":
        return notation(part, "a == b", a=x, b=context.term(part))
    letter, where, body = part.parts
    if body.name != letter.name or part.mark == "whole":
        return _quantified(context, x, part, "any", "=")
    return conjunction(context.binding(letter, x).term(test, BOOL) for test in where.parts)
