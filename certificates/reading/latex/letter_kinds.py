"""What each letter is: a number, an integer, a family, a function or a set, from all its uses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from certificates.errors import InputError
from certificates.language.sorts import MATRIX, VECTOR, RecordSort, Sort
from certificates.language.statements import Definition
from certificates.language.terms import Term, variable
from certificates.reading.latex import integer_letters, scripts
from certificates.reading.latex.grammar import parse
from certificates.reading.latex.symbols import ACCENTS, FONTS, GREEK
from certificates.reading.latex.tokens import LatexError, tokenise
from certificates.reading.latex.tree import Node, walk

Family = tuple[str, int]
"""A letter, and how many indices it has."""

_APART = {*ACCENTS.values(), "cal", "bb", "frak", "scr", "grad"} - {"vec"}
"""Marks that make another letter of it, which a declaration of the plain one does not cover."""
_COMMANDS = sorted({*GREEK, *(c[1:] for c in (*ACCENTS, *FONTS) if len(c) > 3)}, key=len)[::-1]
_CHOOSING = "all", "any", "sup", "inf", "max", "min"
_FUNCTION_LETTERS = "f g h F G H phi varphi psi Phi Psi".split()


@dataclass(frozen=True)
class Declared:
    """Letters as they are typed, with or without their backslashes."""

    random: Sequence[str] = ()
    events: Sequence[str] = ()
    vectors: Sequence[str] = ()
    matrices: Sequence[str] = ()
    integers: Sequence[str] = ()
    numbers: Sequence[str] = ()
    functions: Sequence[str] = ()
    log_base: int | None = None


def letter_typed(typed: str) -> Node:
    """The letter that `\\hat\\mu`, `hat mu` or `mu_hat` names."""
    base, *marks = typed.split("_")
    if marks and re.fullmatch("[A-Za-z]+", base) and all(len(m) > 1 and m.isalpha() for m in marks):
        return Node("letter", typed)
    commands = "|".join(_COMMANDS)
    text = re.sub(rf"\\[a-zA-Z]+|({commands})", lambda m: f"\\{m[1]} " if m[1] else m[0], typed)
    try:
        node = parse(tokenise(text.strip("$")))
    except LatexError:
        node = Node("unread")
    if node.kind != "letter" and not (typed.isascii() and typed.isidentifier()):
        raise InputError(
            f"`{typed}` cannot be declared: it is not a letter, such as X or \\hat\\mu"
        )
    return node if node.kind == "letter" else Node("letter", typed)


def covers(declared: str, name: str) -> bool:
    """Declaring x covers x^* and \\mathbf{x}, but not \\hat x."""
    (base, *marks), (other, *own) = declared.split("_"), name.split("_")
    return base == other and set(marks) <= set(own) and _APART.isdisjoint(set(own) - set(marks))


@dataclass
class Letters:
    """The survey of some formulas, and then the variables that reading them has made."""

    kinds: dict[str, list[str]] = field(default_factory=dict)
    """The names that are declared `random`, `events`, `vectors`, `matrices` and `functions`."""
    log_base: int | None = None
    numbers: set[Family] = field(default_factory=set)
    integers: set[str] = field(default_factory=set)
    explicit: set[str] = field(default_factory=set)
    """The names whose type was given, and not taken from their use."""
    typed: set[str] = field(default_factory=set)
    """Those of them that were given a whole type, such as ℝ, and so are plain numbers."""
    running: set[Family] = field(default_factory=set)
    """Families with an index that varies. The entries of any other are variables of their own."""
    over_reals: set[Family] = field(default_factory=set)
    counted: set[tuple[Family, int]] = field(default_factory=set)
    """Each place in a family where a varying integer stands, so that any letter there is one."""
    packed: set[str] = field(default_factory=set)
    called: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)
    number_sets: set[str] = field(default_factory=set)
    """The sets that are said to hold natural numbers."""
    are_sets_finite: bool = False
    is_printed: bool = False
    """Whether the text is a whole statement, as `show --latex` prints one."""
    asks_finiteness: bool = False
    """Whether the goal compares something with ∞. Then no expectation is assumed finite."""
    dimensions: set[str] = field(default_factory=set)
    ranges: dict[object, object] = field(default_factory=dict)
    """Links each index to one that has the same range, since they index the same family."""
    free_indices: dict[tuple[object, str], None] = field(default_factory=dict)
    """Each integer letter that nothing binds, beside the place in a family that it indexes."""
    known: dict[str, Term | Definition | RecordSort] = field(default_factory=dict)
    variables: dict[object, Term] = field(default_factory=dict)
    assumed: dict[Term, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)

    def declares(self, kind: str, name: str) -> bool:
        return any(covers(declared, name) for declared in self.kinds.get(kind, ()))

    def is_random(self, name: str) -> bool:
        return self.declares("random", name) or self.declares("events", name)

    def has_random(self, node: Node) -> bool:
        return any(self.is_random(name.replace("_bar", "", 1)) for name in node.free)

    def variable(self, key: object, name: str, sort: Sort, suffix: str = "") -> Term:
        """The one variable for this key. No two have the same name."""
        if key not in self.variables:
            taken = {*self.known, *(v.name for v in self.variables.values())}
            if suffix and ((name, 0) in self.numbers or name in taken):
                name += suffix
            while name in taken:
                name += "_"
            self.variables[key] = variable(name, sort)
        return self.variables[key]

    def range_of(self, index: object) -> object:
        while index in self.ranges:
            index = self.ranges[index]
        return index

    def indices_in(self, node: Node) -> set[str]:
        """The free letters that stand where an integer does in another entry of the family."""
        found = set[str]().union(*map(self.indices_in, node.children))
        for place, index in enumerate(node.parts if node.kind == "letter" else ()):
            if ((node.text, len(node.parts)), place) in self.counted:
                found |= {letter.name for letter in integer_letters.in_bound(index)}
        return found - {node.parts[0].name} if node.kind == "binder" else found

    def counts(self, binder: Node) -> bool:
        """Whether the binder's letter is an integer, by its form or by what it indexes."""
        letter, where, body = binder.parts
        has_set = any(sign == r"\in" for test in where.parts for _, sign, _ in links(test))
        is_far = any(node.text == r"\infty" for node in walk(where))
        may_count = binder.text in _CHOOSING or (binder.text in ("lim", "eventually") and is_far)
        is_index = may_count and not has_set and letter.name in self.indices_in(body)
        return is_index or integer_letters.ranges_over_integers(binder)

    def _record(self, letter: Node, bound: dict[str, bool], is_number: bool) -> None:
        family = letter.text, len(letter.parts)
        if is_number:
            self.numbers.add(family)
        else:
            self.called.add(letter.text)
        if letter.name in bound:
            return
        whole = self.integers - bound.keys() | {
            name for name, is_whole in bound.items() if is_whole
        }
        for place, index in enumerate(letter.parts):
            is_label = (
                index.kind == "letter" and not index.parts and index.name not in {*bound, *whole}
            )
            if not is_label and not (index.kind == "number" and index.name):
                self.running.add(family)
            if not integer_letters.is_whole(index, whole):
                self.over_reals.add(family)
            elif index.free:
                self.counted.add((family, place))
            if index.mark == "packed":
                self.packed.add(letter.text)
            one, other = self.range_of(index.name), self.range_of((family, place))
            if index.name in bound and one != other:
                self.ranges[other] = one
            if index.kind == "letter" and not index.parts and index.name in whole - bound.keys():
                self.free_indices[(family, place), index.name] = None
            self._visit(index, bound)

    def _visit(self, node: Node, bound: dict[str, bool]) -> None:
        match node.kind, node.parts:
            case "letter", _:
                self._record(node, bound, is_number=True)
            case "call", (head, brackets):
                letter = head.parts[0] if head.kind == "pow" else head
                is_plain = len(brackets.parts) == 1 and brackets.parts[0].kind in (
                    "add",
                    "product",
                    "frac",
                )
                is_number = head is not letter and is_plain and letter.text not in _FUNCTION_LETTERS
                if letter.kind == "letter":
                    self._record(letter, bound, is_number)
                for part in (brackets, *(head.parts[1:] if head is not letter else ())):
                    self._visit(part, bound)
                if letter.kind != "letter":
                    self._visit(letter, bound)
            case "pow", _ if (entry := scripts.upper_index(node)) and (
                entry.text,
                len(entry.parts),
            ) in self.numbers:
                self._record(entry, bound, is_number=True)
            case "pow", (base, Node("letter", "T", ())) if base.text != "e":
                self._visit(base, bound)
            case "predicate", (Node("letter", _, (index,)) as member,) if (
                "independent" in node.text and index.name in self.integers
            ):
                self._visit(member, {**bound, index.name: True})
            case "binder", (letter, where, body):
                is_whole = self.counts(node) or (self._is_over_set(where) and self.are_sets_finite)
                for part in (letter, where, body):
                    self._visit(part, {**bound, letter.name: is_whole})
            case _:
                for child in node.children:
                    self._visit(child, bound)

    def is_set(self, node: Node) -> bool:
        if node.kind == "letter":
            return node.text in self.sets
        return node.text == r"\emptyset" or (
            node.kind in SET_FORMS
            and any(map(self.is_set, node.parts[-1:] if node.kind == "binder" else node.parts))
        )

    def _is_over_set(self, where: Node) -> bool:
        return bool(where.parts and where.parts[0].parts) and self.is_set(where.parts[0].parts[-1])

    def _find_sets(self, everything: Sequence[Node]) -> None:
        for node in everything:
            operands = list(node.parts) if node.kind in ("cup", "cap", "setminus") else []
            if node.kind == "binder" and node.text in ("bigcup", "bigcap"):
                operands = [node.parts[2]]
            for left, sign, right in links(node):
                if sign in (r"\in", r"\notin"):
                    operands.append(right)
                elif sign in (r"\subseteq", r"\supseteq") or r"\emptyset" in (
                    left.text,
                    right.text,
                ):
                    operands += [left, right]
            for operand in operands:
                if operand.kind == "letter" and "bb" not in operand.text.split("_"):
                    self.sets.add(operand.text)
        self.sets = {
            name
            for name in self.sets
            if not self.declares("events", name) and name not in self.known
        }
        self.are_sets_finite = any(
            (node.kind == "abs" and self.is_set(node.parts[0]))
            or (
                node.kind == "binder"
                and node.text in (*integer_letters.COUNTING, "max", "min")
                and self._is_over_set(node.parts[1])
            )
            for node in everything
        )

    def _take_declarations(self, hypothesis: Node) -> None:
        for part in hypothesis.parts if hypothesis.kind == "and" else ():
            self._take_declarations(part)
        for left, sign, right in links(hypothesis):
            for letter in left.parts if left.kind == "list" else [left]:
                if letter.kind != "letter" or not letter.name:
                    continue
                if (
                    sign == r"\subseteq"
                    and integer_letters.is_whole_set(right)
                    and "Z" not in right.text
                ):
                    self.number_sets.add(letter.text)
                if sign != r"\in" or space_of(right):
                    continue
                self.explicit.add(letter.name)
                self.typed |= {letter.name} if "bb" in right.text.split("_") else set()
                if integer_letters.is_whole_set(right) or (
                    self.are_sets_finite and self.is_set(right)
                ):
                    self.integers.add(letter.name)

    def _find_spaces(self, trees: Sequence[Node]) -> None:
        """x \\in \\mathbb{R}^d declares a vector, also under a quantifier."""
        found = (link for tree in trees for node in walk(tree) for link in links(node))
        for left, sign, right in found:
            if sign == r"\in" and (space := space_of(right)):
                self.dimensions |= right.parts[1].free
                listed = (one for part in _listed(left) for one in _listed(part))
                kind = "vectors" if space is VECTOR else "matrices"
                self.kinds[kind] += [one.text for one in listed if one.kind == "letter"]


def _listed(node: Node) -> Sequence[Node]:
    return node.parts if node.kind == "list" else node.parts[2:] if node.text == "list" else [node]


def space_of(node: Node) -> Sort | None:
    """\\mathbb{R}^d and \\mathbb{R}^{m \\times n}, whose sizes are left open."""
    match node:
        case Node("pow", _, (Node("letter", "R_bb", ()), Node("letter", size, ()))):
            return None if size == "N_bb" else VECTOR
        case Node("pow", _, (Node("letter", "R_bb", ()), Node("product", " *", sizes))):
            return MATRIX if all(size.kind == "letter" for size in sizes) else None
    return None


SET_FORMS = "cup", "cap", "setminus", "brackets", "binder"


def links(node: Node) -> Iterator[tuple[Node, str, Node]]:
    if node.kind == "chain":
        signs = (sign.text for sign in node.parts[1::2])
        yield from zip(node.parts[::2], signs, node.parts[2::2], strict=False)


def survey(
    nodes: Iterable[Node], declared: Declared | None = None, hypotheses: Sequence[Node] = ()
) -> Letters:
    """Among the hypotheses, one such as n \\in \\mathbb{N} declares its letter."""
    declared, trees = declared or Declared(), [*hypotheses, *nodes]
    kinds = "random", "events", "vectors", "matrices", "functions"
    names = {kind: [letter_typed(t).text for t in getattr(declared, kind)] for kind in kinds}
    letters = Letters(names, declared.log_base)
    everything = [node for tree in trees for node in walk(tree)]
    letters._find_sets(everything)
    letters._find_spaces(trees)
    arrows = (n.text for n in everything if n.kind == "letter" and "vec" in n.text.split("_")[1:])
    names["vectors"] += dict.fromkeys(arrows)
    for typed in (*declared.integers, *declared.numbers):
        letter = letter_typed(typed)
        letters.explicit.add(letter.name)
        letters.typed.add(letter.name)
        letters.numbers.add((letter.text, len(letter.parts)))
        letters.integers |= integer_letters.keys(letter) if typed in declared.integers else set()
    for hypothesis in hypotheses:
        letters._take_declarations(hypothesis)
    used = integer_letters.time_steps(*trees).union(*map(integer_letters.whole_letters, trees))
    letters.integers |= used - letters.explicit - {"e", "pi"}
    letters.numbers |= {
        (n.text, len(n.parts))
        for n in everything
        if n.kind == "letter" and "up" in n.text.split("_")
    }
    trial = deepcopy(letters)
    for tree in trees:
        trial._visit(tree, {})
    letters.counted = trial.counted
    letters.integers |= set[str]().union(*map(letters.indices_in, trees)) - letters.explicit
    for tree in trees:
        letters._visit(tree, {})
    return letters
