"""Look for the one small edit after which a failing link holds, and keep false alarms out."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from certificates.language.terms import Term, make, subterms
from certificates.reading.documents.premises import Premise
from certificates.reading.documents.readings import Formula
from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.trees import tree
from certificates.reading.documents.uses import MOMENTS, symbol
from certificates.reading.latex.tree import Node, walk
from solvers.scanning.edits import Edit, changes, relations, spellings
from solvers.scanning.points import Regime
from solvers.scanning.trials import EQUAL, Trial, branches
from solvers.search.cells import Cells

_STEPS_TO_READ = 60
"""What reading one character costs, in steps of the evaluator."""
_NO_SYMBOL = "sign", "constant", "exponent", "factor", "bound"
_WAYS = *_NO_SYMBOL, "symbol"
_REGIMES: tuple[Regime, ...] = "small", "large", "usual"
_CONSTANTS = {"e", "pi", "I", "I_bold", "O", "O_cal", "o"}
_TIGHT, _LOOSE = 0.05, 0.99


def _leaves(side: Node) -> Counter[str]:
    """Two sides with the same leaves differ by little more than order and brackets."""
    kinds = "letter", "number", "function"
    return Counter(node.text for node in walk(side) if node.kind in kinds and node.text != "1")


def _numerals(nodes: Sequence[Node]) -> list[str]:
    """The whole numbers that are written, and the products of two."""
    written = [int(n.text) for n in nodes if n.kind == "number" and n.text.isdecimal()][:12]
    written = [n for n in written if 1 < n < 10**6]
    products = (a * b for a, b in itertools.combinations(written, 2))
    return [str(n) for n in dict.fromkeys([*written, *products])][:5]


def _phrases(side: Node) -> set[str]:
    """Its compound parts, and each summand with its sign."""
    nodes = [node for node in walk(side) if node.kind in ("add", "pow", "norm", "abs", "function")]
    sums = [zip(node.text, node.parts, strict=True) for node in nodes if node.kind == "add"]
    signed = {f"{sign} {spelled(part)}" for pairs in sums for sign, part in pairs}
    return signed | set(map(spelled, nodes))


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


def _applications(term: Term) -> set[Term]:
    return {inner for inner in subterms(term) if inner.op in ("apply", "abs")}


class _Search:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.link, self.goal = trial, trial.reading.link, trial.goal
        self.nodes = [node for side in trial.reading.sides for node in walk(side)]
        self.offered = [p for p in trial.premises if not p.is_guess and self.is_hypothesis(p)]
        self.is_sometimes_true = self.is_rescued = False

    def is_hypothesis(self, premise: Premise) -> bool:
        """A bound on the link's own letters. One edit of an earlier result is no repair."""
        if (fact := premise.fact) is None or fact.source in ("given", "equation"):
            return True
        is_own = premise.formula.term.free <= self.goal.term.free
        is_bound = fact.source in ("hypothesis", "condition") or len(premise.formula.term.free) < 2
        return fact.source != "display" and fact.relation != "=" and is_own and is_bound

    def is_true_somewhere(self, points: Sequence[Cells]) -> bool:
        """An inequality whose sides are merely equal there does not count."""
        least = 0 if self.link.relation == "=" else EQUAL
        slacks = [self.trial.sampler.slack(self.goal.term, cells) for cells in points]
        return not slacks or any(slack and slack > least for slack in slacks)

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
        numerals = _numerals(self.nodes) if link.relation == "=" else ()
        for way, (at, (before, summand, after), kinds, rests) in itertools.product(_WAYS, summands):
            for kind, new, words in (
                changes(summand, way, others, lonely, numerals) if way in kinds else ()
            ):
                if self.mends(at, new, rests, failing):
                    sign = "+ " if before and new[0] not in "+-" else ""
                    side = f"{before}{sign}{new} {after}".strip()
                    left, right = (link.left, side) if at else (side, link.right)
                    place = "right" if at else "left"
                    yield Edit(kind, left, link.relation, right, f"{words} on the {place}")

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

    def is_out_of_reach(self) -> bool:
        """Whether it holds dots, a term that may absorb others, or an i that may be imaginary."""
        roles = self.trial.reading.unknowns.roles
        vague = [v.name for v in self.goal.term.free if roles[v.name] == "vague"]
        left, right = (side.free for side in self.goal.term.args)
        # An expansion in a small letter keeps every term of lower order than its remainder.
        is_expansion = all(re.match(r"O\w*\(\w+\^[2-9]\)$", name) for name in vague)
        is_matched = all((v in left) == (v in right) for v in left | right if v.name in vague)
        indices = {
            n for node in self.nodes if node.kind == "letter" for i in node.parts for n in i.free
        }
        bounds = {n for node in self.nodes if node.kind == "where" for n in node.free}
        is_complex = any(v.name == "i" for v in left | right) and "i" not in indices | bounds
        has_limit = any(node.kind == "binder" and node.text == "lim" for node in self.nodes)
        return not (is_expansion and is_matched) or is_complex or has_limit

    def failing_everywhere(self) -> list[Cells]:
        """Points at which an inequality fails, if it does for small letters and for large."""
        trial, found = self.trial, list[Cells]()
        for regime in _REGIMES:
            points = list(trial.points(self.goal, self.offered, 12, regime))
            failing = [cells for cells in points if not trial.sampler.holds(self.goal.term, cells)]
            if points and not failing and self.goal.vectors:  # no regime bears on their angles
                slack, cells = trial.descended(self.goal, self.offered, points)
                failing = [cells] * (slack < 0)
            if points and not failing:
                return []
            found = [*failing[:1], *found, *failing[1:]]
        return found

    def has_rescue(self, failing: Sequence[Cells]) -> bool:
        """Whether it holds once a term of just one side is small enough, or once it is large
        enough. The paper may well know that of it."""
        sampler = self.trial.sampler
        left, right = map(sampler.sources, self.goal.term.args)

        def rescues(source: str, by: float) -> bool:
            moved = (sampler.stretched(cells, source, by) for cells in failing[:3])
            return all(sampler.holds(self.goal.term, cells) is not False for cells in moved)

        return any(rescues(one, 1e3) != rescues(one, 1e-3) for one in sorted(left ^ right))

    def restores(self, edit: Edit) -> bool:
        """Whether the edit makes a part of one side what it is on the other, as if miscopied."""
        old, new, other = self.link.right, edit.right, edit.left
        if edit.left != self.link.left:
            old, new, other = self.link.left, edit.left, edit.right
        before, after, beside = (_phrases(tree(side)) for side in (old, new, other))
        return bool((after - before) & beside)

    def survives(self, formula: Formula, points: Sequence[Cells]) -> bool:
        sampler, valued = self.trial.sampler, 0
        for cells in points:
            cells = dict(cells)
            truth = sampler.holds(formula.term, cells)
            if truth is False and all(sampler.holds(term, cells) for term in formula.ranges):
                return False
            valued += bool(truth)
        return valued > 2

    def is_slip(self, edit: Edit, formula: Formula, points: Sequence[Cells]) -> bool:
        """Whether the edit mends a slip, and does not just undo the use of some fact."""
        link = self.link
        left, right = _leaves(tree(edit.left)), _leaves(tree(edit.right))
        names = {name for name in left | right if not name[0].isdigit()}
        is_closed = not names
        has_constant = bool(names & {"C", "c", "C_prime", "c_prime"}) and link.relation != "="
        if edit.kind == "relation":
            if link.role == "solution":
                return False
            if link.relation != "=":
                return is_closed or not (
                    self.is_sometimes_true or has_constant and self.is_scaled(points)
                )
            has_moment = any(node.text in (*MOMENTS, "Pr") for node in self.nodes)
            first, second = map(self.trial.sampler.sources, formula.term.args)
            return bool(first) and first == second and not (has_moment or self.is_sometimes_true)
        if link.role == "solution":
            return True
        if edit.kind == "symbol" and self.empties(edit, formula):
            return False
        is_copy = left == right and not is_closed
        if is_copy:
            is_outside = _applications(formula.term) <= _applications(self.goal.term)
            is_plain = edit.kind in ("sign", "constant") and is_outside and left.total() > 2
            if not (is_plain and link.role == "step" and not self.is_sometimes_true):
                return False
        if link.relation == "=":
            return True
        if has_constant and edit.kind == "constant":
            return False
        slacks = [self.trial.sampler.slack(formula.term, dict(cells)) for cells in points]
        if not self.is_sometimes_true:  # but any side is larger than a negative one
            return self.restores(edit) or any(slack and slack < _LOOSE for slack in slacks)
        if all(slack is None or slack < EQUAL for slack in slacks):
            return edit.kind == "sign"
        if edit.kind != "constant" and self.restores(edit):
            return True
        return not self.is_rescued and self.is_tight(formula)

    def empties(self, edit: Edit, formula: Formula) -> bool:
        """Whether another symbol only makes a difference 0, or takes a binder's index from it."""

        def idle(*sides: str) -> int:
            binders = [n for side in sides for n in walk(tree(side)) if n.kind == "binder"]
            return sum(node.parts[0].name not in node.parts[2].free for node in binders)

        is_nought = bool(formula.term.free) and not all(side.free for side in formula.term.args)
        return is_nought or idle(edit.left, edit.right) > idle(self.link.left, self.link.right)

    def is_scaled(self, points: Sequence[Cells]) -> bool:
        """Whether the left side stays within a constant times the right."""
        slacks = [self.trial.sampler.slack(self.goal.term, cells) for cells in points]
        return all(slack is None or slack > -0.9 for slack in slacks)

    def is_tight(self, formula: Formula) -> bool:
        """Whether the two sides come close, as they do in an inequality that someone would use."""
        points = list(self.trial.points(formula, self.offered, 30))
        return bool(points) and 0 < self.trial.descended(formula, self.offered, points)[0] < _TIGHT


def repairs(trial: Trial) -> Iterator[tuple[Edit, tuple[Premise, ...]]]:
    """Each edit after which the link holds at every point tried, and the premises it needs."""
    return _Search(trial).found()
