"""Sums, products, powers and named functions, as terms."""

from fractions import Fraction

from certificates.language.sorts import REAL, VECTOR, Sort
from certificates.language.terms import Term, abstract, number
from certificates.reading.latex import naming, scripts, transposes
from certificates.reading.latex.context import Context, notation, numbered
from certificates.reading.latex.named_functions import FUNCTIONS
from certificates.reading.latex.tree import Node, walk

FORMS = {
    "frac": "a / b",
    "binom": "comb(a, b)",
    "factorial": "factorial(a)",
    "percent": "a / 100",
    "degrees": "a * pi / 180",
    "mod": "a % b",
    "abs": "abs(a)",
    "floor": "floor(a)",
    "ceil": "ceil(a)",
}
_MATRIX_LETTERS = "A B H P Q U V W Sigma".split()


def form(context: Context, node: Node) -> Term:
    inner = node.parts[0]
    if node.kind == "abs" and context.term(inner).sort is VECTOR:
        return transposes.norm(context, node)
    if node.kind == "floor" and inner.text == " /" and len(factors(context, inner)) == 2:
        return notation(
            node, "a // b", a=context.term(inner.parts[0]), b=context.term(inner.parts[1])
        )
    return notation(
        node, FORMS[node.kind], **dict(zip("ab", map(context.term, node.parts), strict=False))
    )


def added(context: Context, node: Node) -> Term:
    total = context.term(node.parts[0])
    total = notation(node, "-a", a=total) if node.text[0] == "-" else total
    for sign, part in zip(node.text[1:], node.parts[1:], strict=True):
        total = notation(part, f"a {sign} b", a=total, b=context.term(part))
    return total


def factors(context: Context, node: Node) -> list[tuple[str, Node]]:
    """A product's factors and the sign before each, once f(x) is known to be one or two."""
    signed = zip(node.text, node.parts, strict=True) if node.kind == "product" else [(" ", node)]
    found = [
        (" " if i else sign, factor)
        for sign, part in signed
        for i, factor in enumerate(naming.as_factors(context, part))
    ]
    for (sign, divisor), (then, factor) in zip(found, found[1:], strict=False):
        if (sign, then) == ("/", " "):
            factor.refuse(
                f"in /{divisor.latex} {factor.latex} the last factor may be above the line or "
                r"below it; write a/(bc), (a/b)c or \frac"
            )
    return found


def _check_scalar(context: Context, factor: Node, term: Term) -> None:
    """Taken for a number, the A of x^T A y would commute with everything."""
    letters = context.letters
    is_stated = factor.name in {*letters.explicit, *letters.known, *context.bound}
    is_capital = factor.kind == "letter" and factor.text.partition("_")[0] in _MATRIX_LETTERS
    if is_capital and term.sort is REAL and not (is_stated or letters.is_random(factor.text)):
        factor.refuse(
            f"{factor.latex} may be a number or a matrix; declare it with --matrix, "
            rf"or give {factor.latex} \in \mathbb{{R}}"
        )


def multiplied(context: Context, node: Node) -> Term:
    found = factors(context, node)
    terms = [context.term(part) for _, part in found]
    total = terms[0]
    if any(map(transposes.is_linear, terms)):
        for (_, part), term in zip(found, terms, strict=True):
            _check_scalar(context, part, term)
    for i, ((sign, part), term) in enumerate(zip(found[1:], terms[1:], strict=True), 1):
        if sign == "*" and total.sort is VECTOR and transposes.is_dotted(total, terms[i:], node):
            total = transposes.transposed(total)
        if sign != "/" and transposes.is_linear(total) and transposes.is_linear(term):
            total = transposes.times(total, term)
        else:
            total = notation(part, "a / b" if sign == "/" else "a * b", a=total, b=term)
    return total


def power(context: Context, node: Node) -> Term:
    base, exponent = node.parts
    if (entry := scripts.upper_index(node)) and (
        entry.text,
        len(entry.parts),
    ) in context.letters.numbers:
        return context.term(entry)
    if not naming.is_euler(context, base) and transposes.is_linear(value := context.term(base)):
        return transposes.power(node, value, exponent)
    is_lone = exponent.name == "T" and ("T", 0) not in context.letters.numbers
    if (
        is_lone
        and "T" not in {*context.bound, *context.letters.known}
        and not any(p.kind == "number" for p in walk(base))
    ):
        node.refuse(
            r"^T may be a transpose or a power; declare the vectors, or give T \in \mathbb{R}"
        )
    if naming.is_euler(context, base):
        return notation(node, "exp(a)", a=context.term(exponent))
    return notation(node, "a ** b", a=context.term(base), b=context.term(exponent))


def root(context: Context, node: Node) -> Term:
    """An odd root of a negative number is negative."""
    a = context.term(node.parts[0])
    degree = context.term(node.parts[1]) if node.parts[1:] else number(2)
    if degree is number(2):
        return notation(node, "sqrt(a)", a=a)
    if degree.op == "number" and degree.data % 2 == 1 and not (a.op == "number" and a.data >= 0):
        return notation(node, "a ** (1/b) if a >= 0 else -(-a) ** (1/b)", a=a, b=degree)
    return notation(node, "a ** (1/b)", a=a, b=degree)


def double_factorial(context: Context, node: Node) -> Term:
    inner = node.parts[0]
    if not inner.text.isdigit() or len(inner.text) > 2:
        node.refuse(r"n!! is read only for a numeral under 100; write \prod")
    return notation(node, " * ".join(map(str, range(int(inner.text), 0, -2))) or "1")


def check_reach(context: Context, node: Node) -> None:
    if node.mark != "bare":
        return
    (argument,) = node.parts
    if len(factors(context, argument)) > (len(argument.text) if argument.kind == "product" else 1):
        node.refuse(f"in {node.latex} the bracket may or may not be in the argument; add brackets")


def function(context: Context, node: Node) -> Term:
    name, arguments = node.text, node.parts
    check_reach(context, node)
    values = [context.term(argument) for argument in arguments]
    if name in ("min", "max", "sup", "inf") and len(values) > 1:
        names = numbered("a", values)
        return notation(
            node, f"{'min' if name in ('min', 'inf') else 'max'}({', '.join(names)})", **names
        )
    if name not in FUNCTIONS:
        node.refuse(f"{node.latex} is not in the notation")
    if len(values) != 1:
        node.refuse(f"{name} takes one argument")
    if name == "log" and (node.below or context.letters.log_base):
        if node.below and naming.is_euler(context, node.below):
            return notation(node, "log(a)", a=values[0])
        base = context.term(node.below) if node.below else number(context.letters.log_base or 0)
        return notation(node, "log(a, b)", a=values[0], b=base)
    if node.below:
        node.below.refuse(f"{name} takes no subscript")
    return notation(node, FUNCTIONS[name], a=values[0])


def derivative(context: Context, node: Node) -> Term:
    letter, body = node.parts
    if node.mark == "italic" and ("d", 0) in context.letters.numbers:
        node.refuse(r"d is also a number here; write \frac{\mathrm{d}}{\mathrm{d}x}, or d \cdot x")
    x = context.term(letter)
    if x.op != "variable" or x.sort is not REAL:
        letter.refuse(f"a derivative needs a real variable, and {letter.latex} is none")
    return naming.derivative_at(node, abstract([x], context.term(body, REAL)), x)


def cases(context: Context, node: Node, expected: Sort | None) -> Term:
    """Where no case applies there is no value, which a division by 0 stands for."""
    if not node.parts or any(len(line.parts) < 2 for line in node.parts[:-1]):
        node.refuse(r"only the last case can be \text{otherwise}")
    values = [context.term(line.parts[0], expected) for line in node.parts]
    tests = [context.term(line.parts[1]) for line in node.parts if line.parts[1:]]
    opposite = {"lt": "ge", "ge": "lt", "gt": "le", "le": "gt", "eq": "ne", "ne": "eq"}
    if len(tests) == len(values):
        last = tests[-1]
        if any(t.args == last.args and t.op == opposite.get(last.op) for t in tests[:-1]):
            tests.pop()
        else:
            values.append(notation(node, "1/0"))
            context.note("where none of its cases applies a formula has no value, shown as 1/0")
    total = values.pop()
    for test, value in zip(reversed(tests), reversed(values), strict=True):
        total = notation(node, "a if c else b", a=value, b=total, c=test)
    return total


def numeral(node: Node) -> Term:
    return number(Fraction(node.text))


def bracketed(context: Context, node: Node, expected: Sort | None) -> Term:
    match node.text, node.parts:
        case r"\langle\rangle", _:
            return transposes.inner(context, node)
        case (("[]" | r"\{\}"), (Node("letter" | "number"),)):
            node.refuse(f"{node.latex} may be a set, or a part of a number; write round brackets")
        case (("()" | "[]" | r"\{\}"), (inner,)):
            return context.term(inner, expected)
    node.refuse(f"{node.latex} is a list, a set or an interval, and here one value is expected")
