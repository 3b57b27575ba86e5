"""Look for the one small edit after which a failing link holds."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from certificates.language.terms import Term, make
from certificates.reading.documents.premises import Premise
from certificates.reading.documents.readings import Formula
from certificates.reading.documents.trees import tree
from certificates.reading.documents.uses import COUNTERS, symbol
from certificates.reading.latex.tree import Node, walk
from solvers.scanning.edits import Edit, Hints, changes, relations, spellings
from solvers.scanning.suspicion import Suspicion
from solvers.scanning.trials import Trial, branches
from solvers.search.cells import Cells

_STEPS_TO_READ = 60
"""What reading one character costs, in steps of the evaluator."""
_NO_SYMBOL = "sign", "constant", "exponent", "factor", "bound"
_WAYS = *_NO_SYMBOL, "symbol"
_CONSTANTS = {"e", "pi", "I", "I_bold", "O", "O_cal", "o"}


def _numerals(nodes: Sequence[Node]) -> list[str]:
    """The whole numbers that are written, and the products of two."""
    written = [int(n.text) for n in nodes if n.kind == "number" and n.text.isdecimal()][:12]
    written = [n for n in written if 1 < n < 10**6]
    products = (a * b for a, b in itertools.combinations(written, 2))
    return [str(n) for n in dict.fromkeys([*written, *products])][:5]


def _lonely(sides: Sequence[Node]) -> list[str]:
    """The letters that occur once. No identity has one."""
    nodes = [node for side in sides for node in walk(side)]
    counts = Counter(symbol(n) for n in nodes if n.kind == "letter" and n.text not in _CONSTANTS)
    bound = {node.parts[0].text for node in nodes if node.kind == "binder"}
    once = [name for name, count in counts.items() if count == 1 and name not in bound]
    return [re.split(r"[_\[]", name)[0] for name in once]


def _summands(latex: str, grouped: Node) -> Iterator[tuple[str, str, str]]:
    """Each summand with its sign, between the text before it and the text after it."""
    raw, cuts = tree(latex), [0]
    if raw.kind == grouped.kind == "add" and raw.text == grouped.text:
        starts = [
            min(token.offset for token in part.tokens) for part in raw.parts[1:] if part.tokens
        ]
        cuts += [max(latex.rfind(sign, 0, start) for sign in "+-") for start in starts]
    pieces = [latex[a:b] for a, b in itertools.pairwise([*cuts, len(latex)])]
    if any(
        piece.count("{") != piece.count("}") or tree(piece).kind == "unread" for piece in pieces
    ):
        pieces = [latex]
    for at, piece in enumerate(pieces):
        yield "".join(pieces[:at]), piece.strip(), "".join(pieces[at + 1 :])


class _Search(Suspicion):
    def found(self) -> Iterator[tuple[Edit, tuple[Premise, ...]]]:
        link, trial, is_equation = self.link, self.trial, self.link.relation == "="
        lonely = _lonely(trial.reading.sides)
        felt = {*trial.causes, *trial.reading.unknowns.integers}
        felt = {word for name in felt for word in re.findall("[A-Za-z]+", name)}
        lonely = [name for name in lonely if name in felt and link.role != "solution"]
        if (is_equation and len(lonely) > 2) or len(lonely) > 6 or self.is_out_of_reach():
            return
        is_smooth = is_equation and not branches(self.goal.term)
        count = 5 if is_smooth else 16
        points = list(trial.points(self.goal, self.offered, count))
        if not points:
            self.offered = [premise for premise in self.offered if premise.fact is None]
            points = list(trial.points(self.goal, self.offered, count))
        self.is_sometimes_true = not is_smooth and self.is_true_somewhere(points)
        failing = [cells for cells in points if not trial.sampler.holds(self.goal.term, cells)]
        if self.is_sometimes_true and not is_equation:
            failing = self.failing_everywhere()
            self.is_rescued = self.has_rescue(failing)
        if not failing:
            return
        turned = relations(link.left, link.relation, link.right)
        order = (self.edits(lonely, failing[:3]), turned)[:: 1 if is_equation else -1]
        for edit in itertools.chain(*order):
            formula = trial.reading.compared(edit.left, edit.relation, edit.right)
            if self.survives(formula, [*failing, *points]) and self.is_slip(edit, formula, points):
                result = trial.settled(formula, self.offered)
                if result.holds:
                    yield edit, result.chosen

    def kinds(self, summand: Term, lonely: Sequence[str]) -> Sequence[str]:
        """An edit of one summand can cancel only what depends on it, and on one symbol more."""
        if self.link.relation != "=":
            if self.is_sometimes_true:
                return "sign", "exponent", *(() if self.is_rescued else ("constant", "factor"))
            return _WAYS if lonely else _NO_SYMBOL
        if self.link.role == "solution":
            return _NO_SYMBOL
        foreign = len(self.trial.causes - self.trial.sampler.sources(summand))
        return () if foreign > 1 else ["symbol"] if foreign or lonely else _WAYS

    def edits(self, lonely: Sequence[str], failing: Sequence[Cells]) -> Iterator[Edit]:
        """Those of one summand that make the link true at these points, likeliest kinds first."""
        link, reading = self.link, self.trial.reading
        sides, summands = (link.left, link.right), []
        for at in (1, 0):
            for pieces in _summands(sides[at], reading.sides[at]):
                old = reading.side(pieces[1], bool(at)).term
                if all(reading.unknowns.roles[v.name] != "vague" for v in old.free):
                    rests = [self.rest(at, old, cells) for cells in failing]
                    summands.append((at, pieces, self.kinds(old, lonely), rests))
        others = spellings([*sides, *(link.others if lonely else ())])
        hints = self.hints(others, lonely)
        # The left side has been written before, so a slip is likelier on the right.
        order = sorted(
            itertools.product(_WAYS, summands), key=lambda p: (p[0] == "symbol", -p[1][0])
        )
        for way, (at, (before, summand, after), kinds, rests) in order:
            for kind, new, words in changes(summand, way, hints) if way in kinds else ():
                if self.mends(at, new, rests, failing):
                    sign = "+ " if before and new[0] not in "+-" else ""
                    side = f"{before}{sign}{new} {after}".strip()
                    left, right = (link.left, side) if at else (side, link.right)
                    place = "right" if at else "left"
                    yield Edit(kind, left, link.relation, right, f"{words} on the {place}")

    def hints(self, others: Sequence[str], lonely: Sequence[str]) -> Hints:
        if self.link.relation != "=":
            return Hints(others, lonely)
        exponents = (node.parts[1] for node in self.nodes if node.kind == "pow")
        powers = sorted({name for node in exponents for name in node.free & COUNTERS})
        lost = [] if lonely else sorted(filter(str.isalpha, self.trial.causes))[:4]
        return Hints(others, lonely, _numerals(self.nodes), powers[:2], lost)

    def rest(self, at: int, summand: Term, cells: Cells) -> float | None:
        """The value that the summand would need, for the two sides to be equal."""
        own, other = self.goal.term.args[at], self.goal.term.args[1 - at]
        return self.trial.sampler.value(make("add", make("sub", other, own), summand), cells)

    def mends(
        self, at: int, latex: str, rests: Sequence[float | None], failing: Sequence[Cells]
    ) -> bool:
        self.trial.sampler.budget.spend(_STEPS_TO_READ * len(latex))
        if any(node.kind == "unread" for node in (tree(latex), *tree(latex).parts)):
            return False
        new, is_valued = self.trial.reading.side(latex, bool(at)).term, False
        for rest, cells in zip(rests, failing, strict=True):
            value = self.trial.sampler.value(new, dict(cells))
            if value is None or rest is None:
                continue
            is_above = (self.goal.term.op in ("le", "lt")) == bool(at)
            is_close = abs(value - rest) <= 1e-6 * (abs(value) + abs(rest)) + 1e-9
            if not is_close and (self.goal.term.op == "eq" or (value > rest) != is_above):
                return False
            is_valued = True
        return is_valued

    def survives(self, formula: Formula, points: Sequence[Cells]) -> bool:
        sampler, valued = self.trial.sampler, 0
        for cells in points:
            cells = dict(cells)
            truth = sampler.holds(formula.term, cells)
            if truth is False and all(sampler.holds(term, cells) for term in formula.ranges):
                return False
            valued += bool(truth)
        return valued > 2


def repairs(trial: Trial) -> Iterator[tuple[Edit, tuple[Premise, ...]]]:
    """Each edit after which the link holds at every point tried, and the premises it needs."""
    return _Search(trial).found()
