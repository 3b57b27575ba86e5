"""From a side of a link to a term. Whatever has no exact meaning here becomes an opaque term."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from certificates.errors import InputError
from certificates.language.normal import normal
from certificates.language.signature import SortError
from certificates.language.sorts import BOOL, INT, Sort
from certificates.language.terms import ONE, ZERO, Term, conjunction, make, number
from certificates.reading.documents import folds, words
from certificates.reading.documents.place import Place, is_order, is_vague
from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.stand_ins import Norm
from certificates.reading.documents.trees import joined
from certificates.reading.documents.uses import COUNTERS, INNER, MOMENTS, TRACES, head
from certificates.reading.documents.words import Factor, Monomial, Value, Words
from certificates.reading.latex import conditions, operations
from certificates.reading.latex.context import notation
from certificates.reading.latex.named_functions import FUNCTIONS
from certificates.reading.latex.tokens import LatexError
from certificates.reading.latex.tree import Node, unbracketed, walk

COMPARISONS = {"=": "eq", ":=": "eq", "=:": "eq", r"\ne": "ne"}
COMPARISONS |= {"<": "lt", r"\le": "le", ">": "gt", r"\ge": "ge"}
_FROBENIUS = "F", "F_rm", "F_sf"
_LOW_POWERS = "1", "2", "3", "4"
_MINUS_ONE = number(-1)


@dataclass(frozen=True)
class Reader(Place):
    def term(self, node: Node, expected: Sort | None = None) -> Term:
        if expected is BOOL:
            return self.condition(node)
        value = self.value(node)
        if not isinstance(value, Term):
            node.refuse(f"{node.latex} is no number")
        return value

    def condition(self, node: Node) -> Term:
        match node := unbracketed(node):
            case Node("chain", _, parts, below=None):
                links = zip(parts[::2], parts[1::2], parts[2::2], strict=False)
                return conjunction([self.comparison(a, sign.text, b) for a, sign, b in links])
            case Node("and" | "or" | "not" | "implies"):
                return conditions.connected(self, node)
            case Node("brackets", r"\{\}" | "[]", (inner,)):
                return self.condition(inner)
            case Node("binder", "all") if isinstance(found := folds.fold(self, node), Term):
                return found
        node.refuse(f"{node.latex} is no condition")

    def comparison(self, left: Node, relation: str, right: Node) -> Term:
        if relation not in COMPARISONS:
            left.refuse(f"the relation {relation} is not in the notation")
        return make(COMPARISONS[relation], self.term(left), self.term(right))

    def value(self, node: Node) -> Value:
        noted = len(self.unknowns.truths), len(self.unknowns.ranges)
        try:
            return self.exact(node)
        except (LatexError, SortError, words.TooLong):
            del self.unknowns.truths[noted[0] :], self.unknowns.ranges[noted[1] :]
            return self.opaque(node, "nonnegative" if node.kind in ("abs", "norm") else "opaque")

    def exact(self, node: Node) -> Value:
        match node.kind, node.parts:
            case "number", _:
                return operations.numeral(node)
            case "letter", _:
                return self.named(node)
            case "call", _:
                return self.call(node)
            case "add", _:
                return self.sum(node)
            case "product", _:
                return self.factors(node)
            case "frac", (top, bottom):
                return self.quotient(self.value(top), bottom)
            case "pow", (base, exponent):
                return self.power(node, base, exponent)
            case "transpose", (inner,):
                value = self.value(inner)
                return value if isinstance(value, Term) else words.transpose(value)
            case "norm", (inner,):
                return self.norm(node, 1)
            case "brackets", (left, right) if node.text == INNER:
                with suppress(LatexError):
                    return self.inner(self.column(left), self.column(right))
                if self.uses.kind(head(left).text) == self.uses.kind(head(right).text) == "matrix":
                    return self.frobenius(left, right)
            case "brackets", _ if node.text != "()" and node in self.whole:
                pass  # around a whole side it groups nothing, so it is a floor, a set or a class
            case "and" | "or", _ if re.search(r"\\(wedge|vee)\b", node.latex):
                return self.lattice(node)
            case "brackets", (inner,) if node.text in ("()", "[]", r"\{\}") and (
                node.text == "()" or inner.kind not in ("letter", "number", "binder")
            ):
                return self.value(inner)
            case "abs", (Node("letter", name, ()),) if name in self.uses.sets:
                return self.unknowns.unknown(f"|{name}|", (), "size", INT)
            case "abs", (inner,) if self.is_matrix(inner):  # a determinant, of either sign
                return self.unknowns.unknown(*self.text_name(node), "opaque")
            case kind, _ if kind in operations.FORMS:
                values = dict(zip("ab", map(self.term, node.parts), strict=False))
                return notation(node, operations.FORMS[kind], **values)
            case "root", _:
                return operations.root(self, node)
            case "side", (inner,) if node.text == "+" and inner.kind == "brackets":
                return make("max", self.term(inner), ZERO)
            case "cases", _:
                return operations.cases(self, node, None)
            case "binder", _ if node.text in folds.FOLDS and node.text != "all":
                return folds.fold(self, node)
            case "binder", _ if node.text == "int":
                return folds.integral(self, node)
            case "matrix", _ if not is_vague(node):
                return words.array([list(map(self.term, line.parts)) for line in node.parts])
            case "derivative", _:
                return self.derivative(node)
            case "function", _:
                return self.function(node)
            case "entry", (Node("brackets", _, (left, right)) as pair, metric) if (
                pair.text == INNER
            ):
                return self.weighed(left, metric, right)
            case "entry", (array, *indices):
                return self.element(array, indices)
        return self.opaque(node)

    def lattice(self, node: Node) -> Term:
        if any(part.kind in ("add", "chain", "and", "or") for part in node.parts):
            node.refuse("how far this sign reaches is not clear")
        sign, op, word = ("∧", "min", "minimum") if node.kind == "and" else ("∨", "max", "maximum")
        found = reduce(lambda a, b: make(op, a, b), map(self.term, node.parts))
        self.note(f"{sign} is the {word}")
        return found

    def is_matrix(self, node: Node) -> bool:
        value = self.value(node) if self.kind_of(node) else ZERO
        return not isinstance(value, Term) and not words.is_column(value)

    def named(self, node: Node) -> Value:
        if not node.parts and node.text not in self.members:
            if node.text in self.bound:
                return self.bound[node.text]
            if self.is_euler(node):
                return make("exp", ONE)
            if (
                node.text == "pi"
                and not self.uses.calls.get("pi")
                and self.uses.kind("pi") not in ("vector", "matrix")
            ):
                return make("pi")
            if node.text in ("I", "I_bold") and self.uses.kind(node.text) == "matrix":
                self.note(f"{node.text} is the identity")
                return (Monomial(ONE, (words.IDENTITY,)),)
            if node.text == "zero_bold":
                return ZERO
        return self.opaque(node) if is_vague(node) else self.letter(node)

    def is_euler(self, node: Node) -> bool:
        is_free = "e" not in self.bound and "e" not in self.members
        is_number = self.uses.kind("e") in (None, "number")
        return node.name == "e_rm" or (node.name == "e" and is_free and is_number)

    def call(self, node: Node) -> Value:
        name = node.parts[0]
        if is_order(node):
            return self.vague(*self.text_name(node), is_order=True)
        if name.kind == "pow" and name.parts[1].kind == "number":
            plain = replace(node, parts=(name.parts[0], node.parts[1]))
            return self.value(replace(name, parts=(plain, name.parts[1])))
        if name.kind != "letter" or is_vague(node) or name.text in self.bound:
            return self.opaque(node)
        if name.text in TRACES:
            return self.function(Node("function", name.text, node.parts[1].parts))
        return self.letter(name, node)

    def sum(self, node: Node) -> Value:
        signed = [
            (sign, self.value(part)) for sign, part in zip(node.text, node.parts, strict=True)
        ]
        terms = [(sign, value) for sign, value in signed if isinstance(value, Term)]
        if len(terms) == len(signed):
            total = make("neg", terms[0][1]) if terms[0][0] == "-" else terms[0][1]
            for sign, term in terms[1:]:
                total = make("sub" if sign == "-" else "add", total, term)
            return total
        found: list[Monomial] = []
        for sign, value in signed:
            some = words.as_words(value)
            found += words.scaled(some, _negative) if sign == "-" else some
        return tuple(found)

    def factors(self, node: Node) -> Value:
        total = self.value(node.parts[0])
        for sign, part in zip(node.text[1:], node.parts[1:], strict=True):
            if sign == "/":
                total = self.quotient(total, part)
                continue
            value = self.value(part)
            if sign == "*" and _has_star(node):
                self.note("* is a product, and no convolution")
            if sign == "*" and words.is_column(total) and words.is_column(value):
                if any(token.text == r"\times" for token in node.tokens):
                    node.refuse("a cross product")
                total = self.inner(words.as_words(total), words.as_words(value))
            else:
                total = self.product(total, value)
        return total

    def quotient(self, top: Value, bottom: Node) -> Value:
        divisor = self.term(bottom)
        if isinstance(top, Term):
            return make("div", top, divisor)
        return words.scaled(top, lambda coefficient: make("div", coefficient, divisor))

    def power(self, node: Node, base: Node, exponent: Node) -> Value:
        if self.is_euler(base):
            return self.function(Node("function", "exp", (exponent,)))
        is_bracket = base.kind == "entry" and base.parts[0].text == "[]"
        if is_bracket and not all(index.name in COUNTERS for index in base.parts[1:]):
            node.refuse("these may be the two ends of an integral")
        if base.kind == "norm" and exponent.text == "2":
            return self.norm(base, 2)
        value, degree = self.value(base), self.value(exponent)
        if isinstance(value, Term) and isinstance(degree, Term):
            if base.kind == "letter" and exponent.text in ("0", "1"):
                self.note(f"{spelled(node)} is a power, and has no upper index")
            return notation(node, "a ** b", a=value, b=degree)
        if exponent.text in _LOW_POWERS and not words.is_column(value):
            return reduce(self.product, [value] * int(exponent.text))
        name, arguments = self.argument_names([base])
        is_inverse = isinstance(degree, Term) and degree.op == "neg" and degree.args[0] is ONE
        if is_inverse and not isinstance(value, Term) and not words.is_column(value):
            self.note("the inverses exist")
            return words.inverse(value, name, arguments)
        if base.kind == "letter":
            name, arguments = self.text_name(base)
        up, more = self.argument_names([exponent])
        kind = "vector" if words.is_column(value) else "matrix"
        return self.atom((f"({name})^({up})", arguments + more), kind, "opaque")

    def column(self, node: Node) -> Words:
        value = self.value(node)
        if isinstance(value, Term) or not all(words.is_column((one,)) for one in value):
            node.refuse(f"{node.latex} is no vector")
        return value

    def inner(self, left: Words, right: Words) -> Term:
        self.unknowns.vectors += [left, right]
        return self.entry(self.product(words.transpose(left), right))

    def square(self, inside: Node, metric: Node | None) -> Term:
        """That of a norm which comes from an inner product."""
        pairs = (n for side in self.whole for n in walk(side) if n.kind == "entry")
        named = {spelled(n.parts[-1]) for n in pairs if n.parts[0].text == INNER}
        named |= {"2", "H_cal", *_FROBENIUS}
        if metric and spelled(metric) not in named and not self.is_matrix(metric):
            metric.refuse("this norm has no inner product")
        return self.weighed(inside, metric, inside)

    def weighed(self, left: Node, metric: Node | None, right: Node) -> Term:
        """An inner product with a subscript, which is a symmetric matrix or stands for one."""
        if metric is None or metric.text == "2":
            return self.inner(self.column(left), self.column(right))
        if metric.text in _FROBENIUS:
            return self.frobenius(left, right)
        own = (Monomial(ONE, (Factor(*self.text_name(metric), is_symmetric=True),)),)
        matrix = self.value(metric) if self.is_matrix(metric) else own
        row = self.product(words.transpose(self.column(left)), matrix)
        return self.entry(self.product(row, self.column(right)))

    def frobenius(self, left: Node, right: Node) -> Term:
        if self.kind_of(left) is None or self.kind_of(right) is None:
            left.refuse("no matrix")
        both = joined("product", [(" ", Node("transpose", "", (left,))), (" ", right)])
        return self.trace(Node("function", "tr", (both,)))

    def norm(self, node: Node, power: int) -> Term:
        inside = node.parts[0]
        with suppress(LatexError):
            square = self.square(inside, node.below)
            self.unknowns.truths.append(make("ge", square, ZERO))
            return square if power == 2 else make("sqrt", square)
        value, size = self.value(inside), ONE
        if not isinstance(value, Term) and len(value) == 1 and not value[0].indices:
            size, word = value[0].coefficient, value[0].word
            name = words.spelling(word)
            arguments = tuple(a for factor in word for a in factor.arguments)
        else:
            name, arguments = self.argument_names([inside])
        kind, more = self.text_name(node.below) if node.below else ("", ())
        if re.fullmatch(r"0(\.\d+)?|1/\d", kind):
            node.refuse("this counts or is concave, and is no norm")
        name = f"‖{name}‖" + (kind and f"_{kind}")
        length = self.unknowns.unknown(name, arguments + more, "nonnegative")
        length = length if size is ONE else make("mul", make("abs", size), length)
        if not isinstance(value, Term) and not self.indices:
            self.unknowns.norms.append(Norm(kind, value, length))
        return length if power == 1 else make("pow", length, number(2))

    def derivative(self, node: Node) -> Term:
        """Only of a formula that shows the variable, and holds nothing opaque."""
        letter, body = node.parts
        found = operations.derivative(self, node)
        roles = {self.unknowns.roles.get(v.name, "letter") for v in found.free}
        if roles != {"letter"} or letter.name not in body.free or self.outcomes:
            node.refuse("the derivative of an opaque term")
        try:
            normal(found)
        except InputError as error:
            node.refuse(str(error))
        if any(n.kind == "letter" and n.text not in (letter.text, "e") for n in walk(body)):
            self.note(f"no other letter depends on {letter.name}")
        return found

    def element(self, array: Node, indices: list[Node]) -> Value:
        """(A^T)_{ij} is A_{ji}. An entry is a number, and a bold letter's is named by the plain."""
        match unbracketed(array), indices:
            case Node("transpose", _, (inner,)), [row, column]:
                return self.element(inner, [column, row])
            case Node("letter", name, ()), [_, _] if self.uses.kind(name) == "matrix":
                plain = Node("letter", name.removesuffix("_bold"), tuple(indices))
                return self.unknowns.unknown(*self.indexed(plain), "letter")
        return self.unknowns.unknown(
            *self.text_name(Node("entry", "", (array, *indices))), "opaque"
        )

    def indexed(self, letter: Node) -> tuple[str, tuple[Term, ...]]:
        (name, hidden), (inside, more) = self.base_name(letter), self.argument_names(letter.parts)
        return f"{name}[{inside}]", hidden + more

    def function(self, node: Node) -> Value:
        name = {"var": "Var", "cov": "Cov", "Prob": "Pr"}.get(node.text, node.text)
        if name in MOMENTS:
            return folds.moment(self, replace(node, text=name))
        if name == "Pr":
            noted = len(self.unknowns.truths)
            with suppress(LatexError):
                return folds.probability(self, node)
            del self.unknowns.truths[noted:]
            return self.opaque(node, "probability")
        if name == "indicator":
            with suppress(LatexError):
                return make("if", self.condition(node.parts[0]), ONE, ZERO)
            return self.opaque(node, "probability")
        if name in TRACES and len(node.parts) == 1:
            return self.trace(node)
        is_extremum = name in ("min", "max", "sup", "inf") and len(node.parts) > 1
        with suppress(LatexError):
            if is_extremum or name in FUNCTIONS:
                return operations.function(self, node)
        if node.below or is_vague(node):
            return self.opaque(node)
        inside, arguments = self.argument_names(node.parts)
        kind = None if name in ("det", "rank", "dim", "deg") else self.kind_of(node)
        return self.atom(
            (f"{name}({inside})", arguments), "matrix" if name == "diag" else kind, "opaque"
        )

    def trace(self, node: Node) -> Term:
        def other(word: words.Word) -> Term:
            return self.unknowns.of_word(word, "opaque", "tr({})")

        value = self.value(node.parts[0])
        if not isinstance(value, Term) and not all(one.word for one in value):
            node.refuse("a number beside a matrix")
        if isinstance(value, Term) and self.kind_of(node) is None:
            node.refuse("the trace of what is not known to be a matrix")
        traces = [words.traced(one, self.unknowns.product, other) for one in words.as_words(value)]
        return self.entry(tuple(traces))


def _has_star(product: Node) -> bool:
    """Whether one stands between two factors that are no numerals."""
    stars = re.search(r"(?<![\d^_{ ]) *(\*|\\ast\b|\\star\b)(?! *[\d}])", product.latex)
    return bool(stars)


def _negative(term: Term) -> Term:
    return _MINUS_ONE if term is ONE else make("neg", term)
