"""Products of vectors and matrices, with their transposes, norms and inner products.

The row x^T is held as the matrix `outer(ROW, x)`, so it can be added and scaled like any other.
"""

from functools import reduce

from certificates.language.sorts import MATRIX, VECTOR
from certificates.language.terms import ZERO, Term, abstract, make, variable
from certificates.reading.forms import Unreadable
from certificates.reading.forms.algebra import matrix_product, operation
from certificates.reading.latex.context import Context, notation
from certificates.reading.latex.tree import Node

ROW = variable("·row", VECTOR)
LONE_ROW = r"a transposed vector needs a vector after it or before it, as in x^\top y"
_HIGHEST_POWER = 20


def is_linear(term: Term) -> bool:
    return term.sort in (VECTOR, MATRIX)


def is_row(term: Term) -> bool:
    return term.sort is MATRIX and ROW in term.free


def column(row: Term) -> Term:
    match row.op, row.args:
        case "outer", (first, x) if first is ROW:
            return x
        case "compose", (a, b) if is_row(a):
            return make("act", make("transpose", b), column(a))
        case (("plus" | "minus" | "opposite" | "scale" | "shrink" | "total" | "lambda"), parts):
            found = (column(p) if p.sort is MATRIX or p.op == "lambda" else p for p in parts)
            return make(row.op, *found, data=row.data)
    raise Unreadable(LONE_ROW)


def transposed(term: Term) -> Term:
    if term.sort is VECTOR:
        return make("outer", ROW, term)
    if not is_linear(term):
        raise Unreadable("only a vector or a matrix has a transpose; declare it with --vector")
    return column(term) if is_row(term) else make("transpose", term)


def _paired(row: Term, x: Term) -> Term:
    match row.op, row.args:
        case "scale", (c, a):
            return make("mul", c, _paired(a, x))
        case "opposite", (a,):
            return make("neg", _paired(a, x))
        case "compose", (a, b) if is_row(a):
            return _paired(a, make("act", b, x))
    return make("inner", column(row), x)


def times(a: Term, b: Term) -> Term:
    """Two factors side by side."""
    if not (is_linear(a) and is_linear(b)):
        return operation("mul", a, b)
    if is_row(b) and a.sort is VECTOR:
        return make("outer", a, column(b))
    if is_row(b) or a.sort is VECTOR:
        raise Unreadable(r"these two have no product; write \langle x, y \rangle, or x^\top A")
    return _paired(a, b) if is_row(a) and b.sort is VECTOR else matrix_product(a, b)


def is_dotted(total: Term, later: list[Term], at: Node) -> bool:
    """Whether the \\cdot between this and the later factors is the dot product."""
    if total.sort is not VECTOR or any(map(is_row, later)):
        return False
    count = sum(term.sort is VECTOR for term in later)
    if count > 1 or (count and any(token.text in (r"\times", "×") for token in at.tokens)):
        at.refuse(r"this product of vectors has no single reading; write \langle x, y \rangle")
    return count == 1


def power(node: Node, base: Term, exponent: Node) -> Term:
    if exponent.name == "T":
        return transposed(base)
    if base.sort is VECTOR or is_row(base):
        node.refuse(r"a vector has no powers; write \|x\|^2")
    if exponent.text not in map(str, range(1, _HIGHEST_POWER + 1)):
        node.refuse(f"a matrix has only the powers 1 to {_HIGHEST_POWER} here, and no inverse")
    return reduce(matrix_product, [base] * int(exponent.text))


def _vector(context: Context, node: Node) -> Term:
    term = context.term(node)
    if term.sort is not VECTOR and term is not ZERO and not is_row(term):
        advice = "" if term.sort is MATRIX else "; declare its letters with --vector"
        node.refuse(f"{node.latex} is no vector{advice}")
    return column(term) if is_row(term) else notation(node, "a", VECTOR, a=term)


def norm(context: Context, node: Node) -> Term:
    x = _vector(context, node.parts[0])
    if node.kind == "abs" and node.parts[0].kind == "letter" and node.parts[0].parts:
        node.refuse(rf"{node.parts[0].latex} is a whole vector, and no coordinate; write \|...\|")
    match node.below:
        case None | Node("number", "2") | Node("letter", "ell", (Node("number", "2"),)):
            return make("norm", x)
        case Node("letter", name) as weight if context.letters.declares("matrices", name):
            return make("sqrt", make("inner", x, make("act", context.term(weight), x)))
    node.refuse(r"of the norms, the notation has only the Euclidean one, \|x\| or \|x\|_2")


def inner(context: Context, node: Node) -> Term:
    if len(node.parts) != 2:
        node.refuse(r"an inner product has two vectors, as in \langle x, y \rangle")
    return make("inner", *(_vector(context, part) for part in node.parts))


def dominates(context: Context, a: Term, b: Term, is_strict: bool) -> Term:
    """That a - b is symmetric and positive semidefinite, or definite."""
    gap, name = a if b is ZERO else operation("sub", a, b), "v"
    if gap.sort is not MATRIX or is_row(gap):
        raise Unreadable(r"\succeq is read only between matrices")
    while any(v.name == name for v in gap.free):
        name += "_"
    v = variable(name, VECTOR)
    context.note(r"A \succeq B says that A - B is symmetric, and its quadratic form never negative")
    test = make("gt" if is_strict else "ge", make("inner", v, make("act", gap, v)), ZERO)
    test = make("implies", operation("ne", v, ZERO), test) if is_strict else test
    everywhere = make("all", make("every", data=VECTOR), abstract([v], test))
    return make("and", make("eq", make("transpose", gap), gap), everywhere)
