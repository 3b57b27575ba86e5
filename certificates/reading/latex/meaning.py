"""From a syntax tree to a term: which rule reads which node."""

from dataclasses import dataclass

from certificates.language.signature import SortError
from certificates.language.sorts import BOOL, REAL, Sort, fits, is_random
from certificates.language.terms import Term, make, truth
from certificates.reading.forms import Unreadable
from certificates.reading.forms.chance import integrable
from certificates.reading.latex import (
    approaches,
    averages,
    big_operators,
    conditions,
    endless,
    families,
    naming,
    operations,
    transposes,
)
from certificates.reading.latex.context import Context, notation
from certificates.reading.latex.letter_kinds import Letters
from certificates.reading.latex.symbols import ADVICE
from certificates.reading.latex.tree import STEPS, TOO_INVOLVED, Node


@dataclass(frozen=True)
class Meaning(Context):
    def term(self, node: Node, expected: Sort | None = None) -> Term:
        if next(self.steps) > STEPS:
            node.refuse(TOO_INVOLVED)
        if expected is not None and is_random(expected) and len(expected.parameters) == 1:
            return notation(node, "a", expected, a=self.term(node, expected.result))
        try:
            found = self.done.get((node, expected)) or self.read(node, expected)
            self.done[node, expected] = found
        except SortError as error:
            node.refuse(f"wrong type: {error}")
        except Unreadable as error:
            node.refuse(str(error))
        if expected is None or fits(found.sort, expected):
            return found
        if expected is BOOL:
            node.refuse(f"expected a condition, such as x > 0, but {node.latex} is a value")
        return notation(node, "a", expected, a=found)

    def read(self, node: Node, expected: Sort | None) -> Term:
        if node.kind == "product" or len(naming.as_factors(self, node)) > 1:
            return operations.multiplied(self, node)
        match node.kind, node.text:
            case "number", _:
                return operations.numeral(node)
            case "constant", "true" | "false":
                return truth(node.text == "true")
            case "letter", _:
                return naming.letter(self, node, expected)
            case "call", _:
                return naming.call(self, node)
            case "add", _:
                return operations.added(self, node)
            case "pow", _:
                return operations.power(self, node)
            case "root", _:
                return operations.root(self, node)
            case "abs", _ if self.letters.is_set(node.parts[0]):
                return big_operators.size(self, node)
            case kind, _ if kind in operations.FORMS:
                return operations.form(self, node)
            case "double factorial", _:
                return operations.double_factorial(self, node)
            case "side", "+" if [
                len(part.parts) for part in node.parts if part.kind == "brackets"
            ] == [1]:
                return notation(node, "max(a, 0)", a=self.term(node.parts[0].parts[0]))
            case "cases", _:
                return operations.cases(self, node, expected)
            case "derivative", _:
                return operations.derivative(self, node)
            case "chain", _:
                return conditions.chain(self, node)
            case (("and" | "or" | "not" | "implies" | "iff"), _):
                return conditions.connected(self, node)
            case "predicate", "even" | "odd":
                return conditions.parity(self, node)
            case "predicate", "almost surely":
                return averages.almost_surely(self, node)
            case "predicate", "converges" | "diverges" as word:
                if node.parts[0].text == "prod" and not self.letters.is_printed:
                    node.refuse(r"a product that tends to 0 is said to diverge; write < \infty")
                found = endless.converges(self, node.parts[0])
                return found if word == "converges" else make("not", found)
            case "predicate", "integrable":
                return integrable(self.term(node.parts[0]))
            case "predicate", _:
                return families.independent(self, node)
            case "accent", "vec" if node.parts[0].text == "0":
                return make("zero_vector")
            case "norm", _:
                return transposes.norm(self, node)
            case "transpose", _:
                return transposes.transposed(self.term(node.parts[0]))
            case "function", _:
                return self.function(node)
            case "binder", _:
                return self.binder(node, expected)
            case kind, _ if kind == "matrix" or big_operators.is_list(node):
                return big_operators.literal(self, node, expected)
            case "sequence", _:
                return make("sequence", *(self.term(part, REAL) for part in node.parts))
            case "brackets", _:
                return operations.bracketed(self, node, expected)
            case "entry", _:
                return naming.entry(self, self.term(node.parts[0]), node.parts[1:], node)
            case "field", name if name.isidentifier():
                return make("field", self.term(node.parts[0]), data=name)
            case "unread", problem:
                node.refuse(problem)
            case "dots", _:
                node.refuse(ADVICE[r"\dots"])
        node.refuse(f"{node.latex} has no meaning here")

    def function(self, node: Node) -> Term:
        if node.text in self.letters.known and node.is_bare and node.mark != "bare":
            call = Node("letter", node.text, (), node.tokens), Node("brackets", "()", node.parts)
            return naming.call(self, Node("call", "", call, node.tokens))
        match node.text, node.parts, node.below:
            case (("max" | "min" | "sup" | "inf"), parts, _) if any(
                p.text == "list" for p in parts
            ):
                return big_operators.extremum(self, node)
            case "len", (table,), None:
                return make("size", self.term(table), data=0)
            case "shape", (table,), Node("number", axis) if axis in list("123456789"):
                return make("size", self.term(table), data=int(axis))
            case name, _, _ if name in averages.NAMES:
                return averages.average(self, node)
        return operations.function(self, node)

    def binder(self, node: Node, expected: Sort | None) -> Term:
        match node.text:
            case "lambda":
                return big_operators.function(self, node, expected)
            case "table":
                return big_operators.table(self, node)
            case "lim":
                return endless.limit(self, node)
            case "at":
                return endless.evaluated(self, node)
            case "eventually":
                return approaches.eventually(self, node)
            case "int" if node.mark != "loose":
                return endless.integral(self, node)
            case "sup" | "inf" | "max" | "min":
                return big_operators.spelt_out(self, node) or endless.extremum(self, node)
            case "sum" | "prod":
                return endless.series(self, node) or big_operators.fold(self, node)
            case name if name in big_operators.FOLDS:
                return big_operators.fold(self, node)
        node.refuse(f"{node.latex} has no meaning here")


def term(node: Node, letters: Letters, expected: Sort | None = None) -> Term:
    return Meaning(letters).term(node, expected)
