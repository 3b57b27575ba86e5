"""Read a goal and its hypotheses, typed in LaTeX, as one statement."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace

from certificates.errors import InputError
from certificates.language import limits
from certificates.language.normal import normal
from certificates.language.sorts import BOOL, INT, REAL
from certificates.language.statements import Hypothesis, Statement
from certificates.language.terms import TRUE, ZERO, Term, make, subterms
from certificates.reading.latex.clauses import subscripts
from certificates.reading.latex.grammar import LENGTH, parse
from certificates.reading.latex.letters import Declared, Letters, covers, letter_typed, survey
from certificates.reading.latex.macros import Macros, expand
from certificates.reading.latex.meaning import Meaning
from certificates.reading.latex.printed import declarations, is_printed, read_printed
from certificates.reading.latex.tokens import LatexError, Token, tokenise
from certificates.reading.latex.tree import Node, walk

_DELIMITERS = {"$": "$", "$$": "$$", r"\[": r"\]", r"\(": r"\)"}


@dataclass(frozen=True)
class Reading:
    statement: Statement
    notes: tuple[str, ...] = ()
    """What was taken from the letters' use, where the text does not say it."""


@contextmanager
def placed(label: str, text: str) -> Iterator[None]:
    """Give an error the formula that it is in, with a mark under the place."""
    try:
        yield
    except LatexError as error:
        at = error.token.offset if error.token else 0
        start = max(0, at - 50)
        shown = "".join(c if c.isprintable() else " " for c in text[start : at + 40])
        raise InputError(
            f"{label}, character {at + 1}: {error.problem}\n    {shown}\n    {' ' * (at - start)}^"
        ) from None


def mathematics(text: str, macros: Macros) -> list[Token]:
    """The tokens of a typed formula, without its dollars."""
    if len(text) > 4 * LENGTH:
        raise LatexError(None, f"a formula may have at most {4 * LENGTH:,} characters")
    tokens = tokenise(text)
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


def _check_scopes(tree: Node, others: Sequence[Node], is_goal: bool) -> None:
    """Refuse a formula whose letter may or may not be meant for all its values."""
    if is_goal and tree.mark == "comma":
        tree.parts[1].refuse(
            r"this may be a second goal or a condition; write \land, or use --given"
        )
    if tree.mark == "implied" and any(tree.parts[0].name in other.free for other in others):
        letter = tree.parts[0].latex
        tree.refuse(rf"this may be about one {letter} or all; write \forall, or \land")
    bound = {n.parts[0].name for other in others for n in walk(other) if n.kind == "binder"}
    for name in sorted(set(subscripts(tree)) & bound):
        if not is_goal and name not in others[-1].free:
            tree.refuse(rf"this may be about one {name} or all; write \forall {name} \in [n]: ...")


def _check_declared(declared: Declared, trees: Sequence[Node]) -> None:
    used = {n.text for tree in trees for n in walk(tree) if n.kind == "letter"}
    for kind in ("integers", "random", "events", "vectors", "matrices"):
        for typed in getattr(declared, kind):
            if not any(covers(letter_typed(typed).text, name) for name in used):
                raise InputError(f"{typed} is declared, but no formula has that letter")


def _stated(
    premises: list[Term], conclusion: Term, letters: Letters, nats: Sequence[str]
) -> Statement:
    premises = [term for term in (*premises, *letters.assumed) if term is not TRUE]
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
    return statement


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
    trees, terms = list[Node](), list[Term]()
    for label, text in labelled:
        with placed(label, text):
            trees.append(parse(mathematics(text, macros or {})))
    _check_declared(declared, trees)
    letters = survey(trees[-1:], declared, trees[:-1])
    for tree in trees[:-1]:
        letters.known |= {
            v.name: v for v in declarations(letters, tree) if v.sort not in (INT, REAL)
        }
    for (label, text), tree in zip(labelled, trees, strict=True):
        with placed(label, text):
            _check_scopes(tree, [other for other in trees if other is not tree], tree is trees[-1])
            terms.append(Meaning(letters).term(tree, BOOL))
    return Reading(_stated(terms[:-1], terms[-1], letters, nats), tuple(letters.notes))
