"""Read a goal and its hypotheses, typed in LaTeX, as one statement."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace
from itertools import count

from certificates.errors import InputError
from certificates.language import limits
from certificates.language.normal import normal
from certificates.language.sorts import INT, MATRIX, REAL, VECTOR
from certificates.language.statements import Hypothesis, Statement
from certificates.language.terms import TRUE, ZERO, Term, make, subterms
from certificates.reading.forms import Unreadable
from certificates.reading.forms.chance import completed
from certificates.reading.forms.limiting import as_hypothesis
from certificates.reading.latex import approaches, endless, families, lookalikes, scopes
from certificates.reading.latex.context import Context
from certificates.reading.latex.grammar import LENGTH, parse
from certificates.reading.latex.idioms import with_idioms
from certificates.reading.latex.letter_kinds import (
    Declared,
    Letters,
    covers,
    letter_typed,
    links,
    space_of,
    survey,
)
from certificates.reading.latex.macros import Macros, expand
from certificates.reading.latex.meaning import Meaning
from certificates.reading.latex.naming import IDENTITIES
from certificates.reading.latex.printed import declarations, is_printed, read_printed
from certificates.reading.latex.sets import infinity
from certificates.reading.latex.tokens import LatexError, Token, tokenise
from certificates.reading.latex.transposes import LONE_ROW, ROW
from certificates.reading.latex.tree import Node, walk

_DELIMITERS = {"$": "$", "$$": "$$", r"\[": r"\]", r"\(": r"\)"}


@dataclass(frozen=True)
class Reading:
    statement: Statement
    notes: tuple[str, ...] = ()
    """What was taken from the letters' use, where the text does not say it."""


@contextmanager
def placed(label: str, text: str, *others: tuple[str, str]) -> Iterator[None]:
    """Give an error its formula, with a mark under the place. Its token may name another."""
    try:
        yield
    except LatexError as error:
        label, text = next(
            (o for o in others if error.token and o[0] == error.token.file), (label, text)
        )
        at = error.token.offset if error.token else 0
        start = max(0, at - 50)
        shown = "".join(c if c.isprintable() else " " for c in text[start : at + 40])
        raise InputError(
            f"{label}, character {at + 1}: {error.problem}\n    {shown}\n    {' ' * (at - start)}^"
        ) from None


def mathematics(text: str, macros: Macros, label: str = "") -> list[Token]:
    """The tokens of a typed formula, without its dollars."""
    if len(text) > 4 * LENGTH:
        raise LatexError(None, f"a formula may have at most {4 * LENGTH:,} characters")
    tokens = tokenise(text, label)
    for token in tokens:
        is_last = "\n" not in text[token.offset :].strip()
        if (
            token.text.startswith("%")
            and (token.offset and not token.spaced or is_last)
            and token.text[1:].strip()
        ):
            raise LatexError(token, r"TeX drops all that follows %; delete it, or write \%")
        if token.text == "%" and text[token.offset - 1 : token.offset].isdigit():
            raise LatexError(token, r"TeX drops this %; delete it, or write \%")
    tokens = expand(tokens, macros)
    if len(tokens) > 1 and tokens[-1].text in ".," and tokens[-2].text in _DELIMITERS.values():
        tokens.pop()
    dollars = [i for i, token in enumerate(tokens) if token.text == "$"]
    if dollars and dollars != [0, len(tokens) - 1] and not any(t.text == r"\text" for t in tokens):
        return [Token(r"\text"), Token("{"), Token(r"\ "), *tokens, Token("}")]
    is_inline = len(tokens) > 1 and _DELIMITERS.get(tokens[0].text) == tokens[-1].text
    return tokens[1:-1] if is_inline else tokens


def _check_declared(declared: Declared, trees: Sequence[Node]) -> None:
    used = {n.text for tree in trees for n in walk(tree) if n.kind == "letter"}
    for kind in ("integers", "random", "events", "vectors", "matrices"):
        complements = {name.replace("_bar", "", 1) for name in used if kind == "events"}
        for typed in getattr(declared, kind):
            if not any(covers(letter_typed(typed).text, name) for name in used | complements):
                raise InputError(f"{typed} is declared, but no formula has that letter")


def _check_dimensions(tree: Node, letters: Letters, is_goal: bool) -> None:
    """The notation leaves the dimension open, so nothing may be said of the d of R^d."""
    match list(links(tree)):
        case [(Node("letter" | "list"), r"\in", Node("letter", "N_bb"))] | [
            (Node("letter" | "list"), r"\ge", Node("number", "1"))
        ] if not is_goal:
            return
    if tree.kind == "letter" and tree.name in letters.dimensions:
        tree.refuse(f"{tree.latex} is a dimension, which the notation leaves open")
    if not space_of(tree) and tree.text not in IDENTITIES:
        for child in tree.children:
            _check_dimensions(child, letters, is_goal)


def _alone(tree: Node) -> Iterator[Node]:
    if tree.kind == "chain":
        yield from tree.parts[1::2]
    elif tree.kind in ("and", "brackets") or (tree.kind, tree.text) == ("binder", "all"):
        for part in tree.parts:
            yield from _alone(part)


def _terms(labelled: Sequence[tuple[str, str]], trees: list[Node], letters: Letters) -> list[Term]:
    """Those of the hypotheses, and last that of the goal."""
    for tree in trees[:-1]:
        found = declarations(letters, tree)
        letters.known |= {v.name: v for v in found if v.sort not in (INT, REAL, VECTOR, MATRIX)}
    compared = (link for node in walk(trees[-1]) for link in links(node))
    letters.asks_finiteness = any(
        (infinity(a) or infinity(b)) and sign in "<>" and letters.has_random(trees[-1])
        for a, sign, b in compared
    ) or any(node.text == "integrable" for node in walk(trees[-1]))
    context: Context = Meaning(letters, alone=frozenset(s for t in trees for s in _alone(t)))
    for (label, text), tree in zip(labelled[:-1], trees, strict=False):
        for arrow in approaches.approaches([tree]):
            with placed(label, text, *labelled):
                if context.approach:
                    arrow.refuse("only one letter can move")
                context = approaches.moving(context, arrow, trees)
    terms, moving = [], context.approach.x.name if context.approach else None
    for at, ((label, text), tree) in enumerate(zip(labelled, trees, strict=True)):
        with placed(label, text):
            is_goal = tree is trees[-1]
            scopes.check(at, trees, letters, moving)
            lookalikes.check(tree, trees, letters)
            _check_dimensions(tree, letters, is_goal)
            try:
                terms.append(approaches.formula(replace(context, steps=count()), tree, is_goal))
            except LatexError as error:
                hints = [n for n in letters.notes if "function" in n and "type" in error.problem]
                raise LatexError(error.token, ". ".join([error.problem, *hints])) from None
            except Unreadable as error:
                tree.refuse(str(error).replace("almost_surely(...)", r"(...) \text{ a.s.}"))
            if ROW in terms[-1].free:
                tree.refuse(LONE_ROW)
    return terms


def _check_spaces(premises: Sequence[Term], letters: Letters) -> None:
    """All vectors lie in one space, so what limits the size of one space would limit all."""
    parts = list(subterms(*premises)) if len(letters.dimensions) > 1 else []
    bare = (part for part in parts if part.args and part.args[0] is make("every", data=VECTOR))
    if {"outer", "identity"} <= {part.op for part in parts} or any(
        all(v.sort in (INT, REAL, VECTOR) for v in part.free) for part in bare
    ):
        raise Unreadable("these hypotheses speak of a whole space, so there can be one dimension")


def _stated(formulas: list[Term], letters: Letters, nats: Sequence[str]) -> Statement:
    *premises, conclusion = (families.ranged(term, formulas) for term in formulas)
    premises = [as_hypothesis(t) for t in (*premises, *letters.assumed) if t is not TRUE]
    premises = [endless.with_existence(premise, letters.asks_finiteness) for premise in premises]
    _check_spaces(premises, letters)
    terms = list(subterms(*premises, conclusion))
    parameters = [term for term in terms if term.op == "variable"]
    if len(parameters) > limits.VARIABLES:
        raise InputError(f"more than {limits.VARIABLES} variables; use a sequence, as in a_i")
    hypotheses = [Hypothesis(f"h{i}", term) for i, term in enumerate(premises, 1)]
    naturals = {letter_typed(typed).name for typed in nats}
    for parameter in (p for p in parameters if p.name in naturals):
        hypotheses.append(Hypothesis(f"{parameter.name}_natural", make("ge", parameter, ZERO)))
    statement = Statement(tuple(parameters), tuple(hypotheses), (conclusion,))
    if any(term.op == "derivative" for term in terms):
        normal(statement.formula)  # refuses what cannot be differentiated
    return completed(statement)


def read_latex(
    goal: str,
    given: Sequence[str] = (),
    declared: Declared | None = None,
    macros: Macros | None = None,
    nats: Sequence[str] = (),
) -> Reading:
    """The statement that the hypotheses imply the goal."""
    declared = declared or Declared()
    declared = replace(declared, integers=(*declared.integers, *nats))
    with placed("goal", goal):
        tokens = mathematics(goal, macros or {})
        if is_printed(tokens):
            if given or any(astuple(declared)):
                raise InputError("a whole statement has its own hypotheses and declarations")
            return Reading(read_printed(tokens))
    labelled = [*((f"hypothesis {i}", text) for i, text in enumerate(given, 1)), ("goal", goal)]
    trees = list[Node]()
    for label, text in labelled:
        with placed(label, text):
            trees.append(parse(mathematics(text, macros or {}, label)))
    _check_declared(declared, trees)
    letters = survey(trees[-1:], declared, trees[:-1])
    notes = letters.notes
    typed, trees = trees, []
    for (label, text), tree in zip(labelled, typed, strict=True):
        with placed(label, text):
            trees.append(with_idioms(tree, typed, letters))
    letters = survey(trees[-1:], declared, trees[:-1])
    letters.notes |= notes
    terms = _terms(labelled, trees, letters)
    try:
        return Reading(_stated(terms, letters, nats), tuple(letters.notes))
    except Unreadable as error:
        raise InputError(str(error)) from None
