"""Translate normal formulas into a quantifier-free SMT-LIB script.

Whatever is not arithmetic (a sum, a quantifier, a table's entry, exp) becomes an uninterpreted
function of its closed parts. Every model of the formulas is then a model of the script, so `unsat`
is safe, and `sat` says nothing. The script also states what defines inv, sqrt and floor, and that
a size is not negative. Purified, it has real constants only, which suits nlsat.
Expanded, it is multiplied out, and each monomial is one more unknown.
"""

import itertools
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from certificates.kernel.polynomials import Monomial, TooLarge, is_small_power, polynomial
from certificates.language.sorts import BOOL, INT, DomainSort, Scalar, Sort
from certificates.language.terms import Term, make

_SIGNS = {"add": "+", "mul": "*", "lt": "<", "le": "<=", "eq": "=", "identical": "=", "if": "ite"}
_SIGNS |= {"not": "not", "and": "and", "or": "or", "implies": "=>"}
_DEFINED = ("inv", "sqrt", "floor")
_MOST_ALIKE = 4
"""A purified script states congruence only within groups up to this size."""


@dataclass(frozen=True)
class Script:
    declarations: str
    """Everything but the formulas themselves."""
    formulas: tuple[str, ...]
    symbols: Mapping[Term, str]
    """How each variable and uninterpreted term is written."""

    @property
    def text(self) -> str:
        return self.declarations + "".join(f"(assert {formula})\n" for formula in self.formulas)


def is_interpreted(term: Term) -> bool:
    """Whether the solver sees this operator for what it is."""
    if term.op == "pow":
        return is_small_power(term)
    return term.op in _SIGNS or term.op in ("number", "truth")


@cache
def is_linear(term: Term) -> bool:
    """Whether the solver sees no product of unknowns in the term."""
    if not is_interpreted(term):
        return term.op not in ("inv", "sqrt") and (term.op != "floor" or is_linear(term.args[0]))
    if term.op == "pow" or (term.op == "mul" and term.args[0].op != "number"):
        return False
    return all(map(is_linear, term.args))


_SHAPES: dict[Hashable, int] = {}


@cache
def skeleton(root: Term) -> tuple[int, tuple[Term, ...]]:
    """The term as a shape and the closed terms in its holes. Equal holes give equal values."""
    holes: list[Term] = []
    done: dict[Term, Hashable] = {}

    def shape(term: Term) -> Hashable:
        inside = term is root or term.op == "lambda" or isinstance(term.sort, DomainSort)
        if not inside and not term.loose:
            holes.append(term)
            return "hole", len(holes), _kind(term.sort, whole=False)
        if term not in done:
            parts = term.op, term.data, term.sort, tuple([shape(arg) for arg in term.args])
            done[term] = _SHAPES.setdefault(parts, len(_SHAPES))
        return done[term]

    return _SHAPES.setdefault((shape(root),), len(_SHAPES)), tuple(holes)


def _kind(sort: Sort, whole: bool) -> str:
    if not isinstance(sort, Scalar):
        return "Object"
    return "Bool" if sort is BOOL else "Int" if whole and sort is INT else "Real"


def _numeral(value: Fraction | int, whole: bool) -> str:
    if value < 0:
        return f"(- {_numeral(-value, whole)})"
    if value.denominator > 1:
        return f"(/ {value.numerator}.0 {value.denominator}.0)"
    return str(value) if whole else f"{value}.0"


def translate(formulas: Sequence[Term], purified: bool, expanded: bool = False) -> Script:
    """The script that asserts these formulas. It does not depend on what was translated before."""
    writer = _Writer(purified, expanded)
    for formula in formulas:
        if formula.sort is not BOOL or formula.loose:
            raise ValueError(f"{formula} is not a formula")
        writer.survey(formula)
    written = tuple(writer.write(formula) for formula in formulas)
    if purified:
        writer.state_congruence()
    lines = writer.lines + [f"(assert {fact})" for fact in writer.facts]
    if any("Object" in line for line in writer.lines):
        lines.insert(0, "(declare-sort Object 0)")
    return Script("".join(f"{line}\n" for line in lines), written, writer.symbols)


class _Writer:
    def __init__(self, purified: bool, expanded: bool) -> None:
        self.purified, self.expanded = purified, expanded
        self.monomials: dict[Monomial, str] = {}
        self.surveyed: dict[Term, int] = {}
        self.alike: dict[int, list[Term]] = {}
        self.varying: dict[int, list[int]] = {}
        """For each shape, the holes in which its terms differ. The others need not be written."""
        self.functions: dict[int, tuple[str, list[bool]]] = {}
        self.written: dict[tuple[Term, bool], str] = {}
        self.symbols: dict[Term, str] = {}
        self.lines: list[str] = []
        self.facts: list[str] = []

    def survey(self, term: Term) -> None:
        if term in self.surveyed:
            return
        self.surveyed[term] = len(self.surveyed)
        if is_interpreted(term) or term.op in _DEFINED:
            for arg in term.args:
                self.survey(arg)
        if is_interpreted(term) or term.op == "floor":
            return
        shape, holes = skeleton(term)
        group, varying = self.alike.setdefault(shape, []), self.varying.setdefault(shape, [])
        group.append(term)
        first = skeleton(group[0])[1]
        varying += [i for i, hole in enumerate(holes) if hole is not first[i] and i not in varying]
        for i in list(varying):
            self.survey(first[i])
            self.survey(holes[i])

    def declare(self, inputs: Sequence[str], output: str) -> str:
        name = f"c{len(self.lines)}"
        self.lines.append(f"(declare-fun {name} ({' '.join(inputs)}) {output})")
        return name

    def write(self, term: Term, whole: bool = False) -> str:
        """The term as an Int if `whole`; otherwise any number is a Real, cast at the leaves."""
        if (term, whole) not in self.written:
            if is_interpreted(term):
                text = self.operation(term, whole)
            else:
                text = self.symbols.get(term) or self.symbol(term)
                if term.sort is INT and not whole and not self.purified:
                    text = f"(to_real {text})"
            if len(text) > 160:
                name = f"t{len(self.lines)}"
                self.lines.append(f"(define-fun {name} () {_kind(term.sort, whole)} {text})")
                text = name
            self.written[term, whole] = text
        return self.written[term, whole]

    def operation(self, term: Term, whole: bool) -> str:
        match term.op, term.args:
            case "number", _:
                return _numeral(term.data, whole)
            case "truth", _:
                return "true" if term.data else "false"
            case (("mul" | "pow"), (a, _)) if self.expanded and not whole and a.op != "number":
                return self.multiplied_out(term)
            case "pow", (base, exponent):
                factors = [self.write(base, whole)] * int(exponent.data)
                return f"(* {' '.join(factors)})"
            case "if", (condition, a, b):
                return (
                    f"(ite {self.write(condition)} {self.write(a, whole)} {self.write(b, whole)})"
                )
            case (("lt" | "le" | "eq"), (a, b)) if a.sort is INT and b.sort is INT:
                whole = not self.purified and is_linear(term)
                if not whole:
                    x, y = self.write(a), self.write(b)
                    self.facts.append(f"(or (<= (+ {x} 1.0) {y}) (= {x} {y}) (<= (+ {y} 1.0) {x}))")
        return f"({_SIGNS[term.op]} {' '.join([self.write(arg, whole) for arg in term.args])})"

    def multiplied_out(self, term: Term) -> str:
        try:
            expansion = polynomial(term)
        except TooLarge:
            return self.declare([], "Real")
        parts = (f"(* {_numeral(c, False)} {self.monomial(m)})" for m, c in expansion.items())
        return f"(+ 0.0 {' '.join(parts)})"

    def monomial(self, atoms: Monomial) -> str:
        written = [self.write(atom) for atom in sorted(atoms, key=self.surveyed.__getitem__)]
        if len(atoms) > 1 and atoms not in self.monomials:
            self.monomials[atoms] = self.declare([], "Real")
        return self.monomials[atoms] if len(atoms) > 1 else (*written, "1.0")[0]

    def symbol(self, term: Term) -> str:
        kind = _kind(term.sort, whole=not self.purified)
        if self.purified or term.op == "floor":
            text = self.declare([], kind)
        else:
            text = self.application(term, kind)
        self.symbols[term] = text
        if term.op in _DEFINED:
            x, y = self.write(term.args[0]), self.write(term)
            factors = (term.args[0] if term.op == "inv" else term), term
            xy = self.write(make("mul", *factors)) if term.op != "floor" else ""
            self.facts.append(
                {
                    "inv": f"(or (= {x} 0.0) (= {xy} 1.0))",
                    "sqrt": f"(or (< {x} 0.0) (and (<= 0.0 {y}) (= {xy} {x})))",
                    "floor": f"(and (<= {y} {x}) (< {x} (+ {y} 1.0)))",
                }[term.op]
            )
        elif term.op == "size":
            self.facts.append(f"(<= 0.0 {self.write(term)})")
        return text

    def application(self, term: Term, kind: str) -> str:
        shape, holes = skeleton(term)
        varying = self.varying[shape]
        if shape not in self.functions:
            group = [skeleton(other)[1] for other in self.alike[shape]]
            wholes = [all(other[i].sort is INT for other in group) for i in varying]
            inputs = [_kind(holes[i].sort, whole) for i, whole in zip(varying, wholes, strict=True)]
            self.functions[shape] = self.declare(inputs, kind), wholes
        name, wholes = self.functions[shape]
        arguments = [self.write(holes[i], whole) for i, whole in zip(varying, wholes, strict=True)]
        return f"({name} {' '.join(arguments)})" if arguments else name

    def state_congruence(self) -> None:
        stated = set(self.symbols)
        for group in self.alike.values():
            present = [term for term in group if term in stated and term.op not in _DEFINED]
            for a, b in itertools.combinations(present if len(present) <= _MOST_ALIKE else (), 2):
                pairs = zip(skeleton(a)[1], skeleton(b)[1], strict=True)
                differing = [(x, y) for x, y in pairs if x is not y]
                if all(isinstance(x.sort, Scalar) for x, _ in differing):
                    same = " ".join(f"(= {self.write(x)} {self.write(y)})" for x, y in differing)
                    self.facts.append(f"(=> (and true {same}) (= {self.write(a)} {self.write(b)}))")
