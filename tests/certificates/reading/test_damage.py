"""Randomly damaged formulas and papers are read or refused, and never raise anything else."""

import random
import re
from collections import Counter

from certificates.errors import InputError
from certificates.language.normal import normal
from certificates.reading.latex import symbols
from certificates.reading.latex.letter_kinds import Declared
from certificates.reading.latex.whole_statements import read_latex
from claims.report.paper_math import typeset
from solvers.scanning.cases import prepared
from tests.certificates.reading.documents.test_bad_papers import SAMPLE, links
from tests.certificates.reading.latex.test_declared import LINES, REFUSED, split

FORMULAS = [*LINES[::2], *(line.split("=>")[0] for line in REFUSED.strip().splitlines())]
PIECE = re.compile(r"\\text\{[^}]*\}|\\[a-zA-Z]+ ?|\\.|;;|\s*.")
SPARES = sorted({*PIECE.findall(SAMPLE + "".join(FORMULAS)), *symbols.SIGNS, *"\x1b#~\\é"})


def damaged(chance, text, edits):
    pieces = PIECE.findall(text)
    for _ in range(edits):
        at, other = chance.randrange(len(pieces) + 1), chance.randrange(len(pieces) + 1)
        new = [], [chance.choice(SPARES)], pieces[other : other + chance.randrange(8)]
        pieces[at : at + chance.randrange(3)] = chance.choice(new)
    return "".join(pieces)


def formula_outcome(text):
    goal, given, declared = split(text)
    try:
        statement = read_latex(goal, given, Declared(**declared)).statement
    except InputError:
        return "refused"
    assert all(p.name.isidentifier() for p in statement.parameters), text
    assert not normal(statement.formula).free, text
    return "read"


def paper_outcome(path, text, seen):
    path.write_text(text, encoding="utf-8")
    try:
        found = links(path)
    except InputError:
        return "refused"
    for link in found:
        if link.latex not in seen:
            seen.add(link.latex)
            assert prepared(link, None).screening.finding
            assert typeset(link.left).startswith(("<math", "<code"))
    return "read"


def test_a_damaged_formula_is_read_or_refused():
    chance = random.Random(1)
    texts = (damaged(chance, chance.choice(FORMULAS), 1 + i % 2) for i in range(400))
    outcomes = Counter(map(formula_outcome, texts))
    assert outcomes["read"] > 20 and outcomes["refused"] > 20


def test_a_damaged_paper_is_still_read(tmp_path):
    chance, seen = random.Random(1), set()
    texts = (damaged(chance, SAMPLE, 10) for _ in range(5))
    assert {paper_outcome(tmp_path / "main.tex", text, seen) for text in texts} == {"read"}
    assert len(seen) > 20
