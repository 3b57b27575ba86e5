"""Read back a whole statement as `show --latex` prints it, with its records and definitions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from certificates.language.sorts import BOOL, RecordSort, Sort, is_finite_data, is_random
from certificates.language.statements import Definition, Hypothesis, Statement
from certificates.language.terms import Term, make, variable
from certificates.reading.forms import Unreadable
from certificates.reading.forms.chance import FINITE, NOW, as_condition, completed
from certificates.reading.forms.limiting import as_hypothesis
from certificates.reading.latex.grammar import parse
from certificates.reading.latex.letter_kinds import Letters, links
from certificates.reading.latex.meaning import Meaning
from certificates.reading.latex.sets import sort_named
from certificates.reading.latex.tokens import LatexError, Token, argument, written
from certificates.reading.latex.transposes import LONE_ROW, ROW
from certificates.reading.latex.tree import Node

_OPENING = r"\begin { a r r a y } { l l } \text".split()
_WORDS = "for all", "if", "tacitly", "there is", "then"
_Rows = list[tuple[str, Sequence[Token]]]


def is_printed(tokens: Sequence[Token]) -> bool:
    texts = [token.text for token in tokens]
    starts = [0, *(i + 1 for i, text in enumerate(texts) if text == r"\[")]
    return texts[starts[-1] : starts[-1] + len(_OPENING)] == _OPENING


def _pieces(tokens: Sequence[Token], *marks: str) -> Iterator[Sequence[Token]]:
    """Split at the marks that are in no inner environment."""
    start = depth = 0
    for i, token in enumerate((*tokens, Token(marks[0]))):
        depth += (token.text == r"\begin") - (token.text == r"\end")
        if token.text in marks and (not depth or i == len(tokens)):
            if start < i:
                yield tokens[start:i]
            start = i + 1


def _rows(display: Sequence[Token]) -> _Rows:
    if written(display[-8:]) != r"\end{array}":
        raise LatexError(display[-1], r"a statement ends with \end{array}")
    rows: _Rows = []
    for line in _pieces(display[len(_OPENING) - 1 : -8], "\\\\"):
        label, at = argument(line, 1)
        if line[0].text != r"\text" or [token.text for token in line[at : at + 1]] != ["&"]:
            raise LatexError(line[0], r"each row begins with its word, as in \text{if} &")
        rows.append((written(label), line[at + 1 :]))
    return rows


def declarations(letters: Letters, tree: Node) -> list[Term]:
    """The variables that x, y \\in \\mathbb{R} declares, and none if it says anything more."""
    found = []
    for part in tree.parts if tree.kind in ("and", "brackets") else [tree]:
        match list(links(part)):
            case [(left, r"\in", right)] if sort := sort_named(Meaning(letters), right):
                names = [one.name for one in (left.parts if left.kind == "list" else [left])]
                found += [variable(name, sort) for name in names if name.isidentifier()]
                if not all(name.isidentifier() for name in names):
                    return []
            case _:
                return []
    return found


class _Scope:
    def __init__(self, outer: Letters) -> None:
        self.letters = Letters(is_printed=True, known=dict(outer.known))

    def tree(self, tokens: Sequence[Token]) -> Node:
        return parse(tokens, known=self.letters.known)

    def term(self, tree: Node, sort: Sort | None) -> Term:
        term = Meaning(self.letters).term(tree, sort)
        for other in self.letters.variables.values():
            tree.refuse(f"{other.name} is not declared in a row above")
        if ROW in term.free:
            tree.refuse(LONE_ROW)
        return term

    def add(self, at: Node, name: str, meaning: Term | Definition | RecordSort) -> None:
        if name in self.letters.known or not name.isidentifier():
            at.refuse(f"{name or at.latex} cannot be given a meaning here")
        self.letters.known[name] = meaning

    def declare(self, tokens: Sequence[Token]) -> list[Term]:
        tree = self.tree(tokens)
        if not (found := declarations(self.letters, tree)):
            tree.refuse(r"expected declarations, such as x \in \mathbb{R}")
        for one in found:
            self.add(tree, one.name, one)
        return found

    def equation(self, tokens: Sequence[Token]) -> tuple[Node, Sort | None, Node]:
        """The three parts of x \\in S := v, where the type may be left out."""
        match list(links(tree := self.tree(tokens))):
            case [(head, ":=", value)]:
                return head, None, value
            case [(head, r"\in", members), (_, ":=", value)]:
                if sort := sort_named(Meaning(self.letters), members):
                    return head, sort, value
        tree.refuse("expected a name, := and its value")

    def abbreviate(self, tokens: Sequence[Token]) -> Term:
        head, sort, value = self.equation(tokens)
        self.add(head, head.name, quantity := make("named", self.term(value, sort), data=head.name))
        return quantity

    def record(self, tokens: Sequence[Token]) -> None:
        head, _, value = self.equation(tokens)
        fields = declarations(self.letters, value)
        if not fields or not all(is_finite_data(field.sort) for field in fields):
            value.refuse(r"expected fields, such as (\mathit{size} \in \mathbb{Z})")
        self.add(head, head.name, RecordSort(head.name, tuple(field.data for field in fields)))

    def define(self, rows: _Rows) -> None:
        inner, words = _Scope(self.letters), [word for word, _ in rows]
        at = words.index("define")
        if words != ["for"] * at + ["define"] + ["where"] * (len(rows) - at - 1):
            raise LatexError(rows[0][1][0], "a definition has the rows `for`, `define` and `where`")
        parameters = [one for _, row in rows[:at] for one in inner.declare(row)]
        quantities = [inner.abbreviate(row) for _, row in rows[at + 1 :]]
        head, sort, value = inner.equation(rows[at][1])
        if head.kind == "call":
            head = replace(head.parts[1], text=head.parts[0].name)
        is_call = head.kind in ("brackets", "function")
        if not (sort and is_call) or [p.name for p in head.parts] != [p.name for p in parameters]:
            head.refuse("expected the definition's name at its parameters, and then its type")
        if is_random(sort) and len(sort.parameters) == 1:
            parameters, sort = [*parameters, NOW], sort.result
        if NOW in (body := inner.term(value, sort)).free and NOW not in parameters:
            head.refuse("this is random, so its type is a RandomVariable or an Event")
        defined = Definition(head.text, tuple(parameters), sort, body, tuple(quantities))
        self.add(head, head.text, defined)

    def statement(self, rows: _Rows) -> Statement:
        parts: dict[str, list[Term]] = {word: [] for word in _WORDS}
        quantities, last = list[Term](), ""
        for word, row in rows:
            last = {"and": last, "such that": "then", "we have": "then"}.get(word, word)
            is_late = parts["then"] or (parts["there is"] and last in _WORDS[:3])
            if last in ("let", "where"):
                quantities.append(self.abbreviate(row))
            elif last not in parts or (is_late and last != "then"):
                raise LatexError(row[0] if row else None, f"a row `{word}` cannot stand here")
            elif last in ("if", "tacitly", "then"):
                parts[last].append(as_condition(self.term(self.tree(row), BOOL)))
            else:
                parts[last] += self.declare(row)
        if not parts["then"]:
            raise LatexError(None, "the statement has no row `then`")
        hypotheses = (
            *(Hypothesis(f"h{i}", as_hypothesis(term)) for i, term in enumerate(parts["if"], 1)),
            *(Hypothesis(FINITE, make("checked", term)) for term in parts["tacitly"]),
        )
        parameters, witnesses = tuple(parts["for all"]), tuple(parts["there is"])
        return Statement(parameters, hypotheses, tuple(parts["then"]), witnesses, tuple(quantities))


def read_printed(tokens: Sequence[Token]) -> Statement:
    scope = _Scope(Letters())
    *displays, last = _pieces(tokens, r"\[", r"\]")
    for display in displays:
        if not is_printed(display):
            scope.record(display)
        elif "define" in dict(rows := _rows(display)):
            scope.define(rows)
        else:
            raise LatexError(display[0], "only the last display can be a statement")
    try:
        return completed(scope.statement(_rows(last)))
    except Unreadable as error:
        raise LatexError(last[0], str(error)) from None
