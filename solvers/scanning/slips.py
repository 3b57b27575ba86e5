"""Look for the one small edit after which a failing link holds, and keep false alarms out."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from certificates.language.terms import Term, subterms
from certificates.reading.documents.facts import tree
from certificates.reading.documents.premises import Premise
from certificates.reading.documents.readings import Formula
from certificates.reading.documents.uses import MOMENTS, symbol
from certificates.reading.latex.tree import Node, walk
from solvers.scanning.edits import Edit, edits, relations
from solvers.scanning.points import Regime
from solvers.scanning.trials import Trial
from solvers.search.cells import Cells

_MOST_EDITS = 600
_REGIMES: tuple[Regime, ...] = "small", "large", "usual"
_CONSTANTS = {"e", "pi", "I", "I_bold", "O", "O_cal", "o"}
_TIGHT = 0.05


def _leaves(side: Node) -> Counter[str]:
    """Two sides with the same leaves differ by little more than order and brackets."""
    kinds = "letter", "number", "function"
    return Counter(node.text for node in walk(side) if node.kind in kinds)


def _lonely(sides: Sequence[Node]) -> list[str]:
    """The letters that occur once. No identity has one."""
    nodes = [node for side in sides for node in walk(side)]
    counts = Counter(symbol(n) for n in nodes if n.kind == "letter" and n.text not in _CONSTANTS)
    bound = {node.parts[0].text for node in nodes if node.kind == "binder"}
    once = [name for name, count in counts.items() if count == 1 and name not in bound]
    return [re.split(r"[_\[]", name)[0] for name in once]


def _applications(term: Term) -> set[Term]:
    return {inner for inner in subterms(term) if inner.op in ("apply", "abs")}


class _Search:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.link, self.goal = trial, trial.reading.link, trial.goal
        self.nodes = [node for side in trial.reading.sides for node in walk(side)]
        self.offered = [p for p in trial.premises if not p.is_guess and self.is_hypothesis(p)]
        self.is_sometimes_true = False

    def is_hypothesis(self, premise: Premise) -> bool:
        """A bound on the link's own letters. One edit of an earlier result is no repair."""
        if premise.key.startswith("sign"):
            return True
        fact = self.link.facts[int(premise.key.split()[1])]
        is_own = premise.formula.term.free <= self.goal.term.free
        return fact.source == "given" or (fact.source != "display" and fact.relation != "=" and is_own)

    def share(self, points: Sequence[Cells]) -> float:
        """Of the points, the share at which the link is true."""
        truths = [self.trial.sampler.holds(self.goal.term, cells) for cells in points]
        return sum(map(bool, truths)) / len(truths) if truths else 1.0

    def found(self) -> Iterator[tuple[Edit, tuple[Premise, ...]]]:
        link, trial = self.link, self.trial
        lonely = _lonely(trial.reading.sides)
        if len(lonely) > (2 if link.relation == "=" else 4) or self.is_out_of_reach():
            return
        points = list(trial.points(self.goal, self.offered, 24))
        if not points:
            self.offered = [p for p in self.offered if p.key.startswith("sign")]
            points = list(trial.points(self.goal, self.offered, 24))
        self.is_sometimes_true = self.share(points) > 0
        if self.is_sometimes_true and not self.is_never_usual():
            return
        failing = [cells for cells in points if not trial.sampler.holds(self.goal.term, cells)]
        both = link.left, link.relation, link.right
        swaps = link.relation == "=" or bool(lonely and not self.is_sometimes_true)
        changes = edits(*both, link.others, lonely, swaps)
        order = (changes, relations(*both))[:: 1 if link.relation == "=" else -1]
        for edit in itertools.islice(itertools.chain(*order), _MOST_EDITS):
            if any(tree(side).kind == "unread" for side in (edit.left, edit.right)):
                continue
            formula = trial.reading.compared(edit.left, edit.relation, edit.right)
            if self.survives(formula, [*failing[:3], *points]) and self.is_slip(edit, formula, points):
                result = trial.settled(formula, self.offered)
                if result.holds:
                    yield edit, result.chosen

    def is_out_of_reach(self) -> bool:
        """Whether it holds dots, a term that may absorb others, or an i that may be imaginary."""
        roles = self.trial.reading.unknowns.roles
        vague = [v.name for v in self.goal.term.free if roles[v.name] == "vague"]
        left, right = (side.free for side in self.goal.term.args)
        # An expansion in a small letter keeps every term of lower order than its remainder.
        is_expansion = all(re.match(r"O\w*\(\w+\^[2-9]\)$", name) for name in vague)
        is_matched = all((v in left) == (v in right) for v in left | right if v.name in vague)
        indices = {n for node in self.nodes if node.kind == "letter" for i in node.parts for n in i.free}
        bounds = {n for node in self.nodes if node.kind == "where" for n in node.free}
        is_complex = any(v.name == "i" for v in left | right) and "i" not in indices | bounds
        return not (is_expansion and is_matched) or is_complex

    def is_never_usual(self) -> bool:
        """Whether an inequality often fails, whether its letters are small or large."""
        if self.link.relation == "=" or self.link.role != "step":
            return False
        samples = (list(self.trial.points(self.goal, self.offered, 16, r)) for r in _REGIMES)
        return all(self.share(points) < 0.8 for points in samples)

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
            if link.relation != "=":
                return is_closed or not (self.is_sometimes_true or has_constant and self.is_scaled(points))
            has_moment = any(node.text in (*MOMENTS, "Pr") for node in self.nodes)
            return not has_moment and all(name in left and name in right for name in names if len(name) < 2) and bool(names)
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
        if not self.is_sometimes_true:
            return True
        slacks = [self.trial.sampler.slack(formula.term, dict(cells)) for cells in points]
        if all(slack is None or slack < 1e-9 for slack in slacks):
            return edit.kind == "sign"
        return edit.kind in ("constant", "sign") and self.is_tight(formula)

    def is_scaled(self, points: Sequence[Cells]) -> bool:
        """Whether the left side stays within a constant times the right."""
        slacks = [self.trial.sampler.slack(self.goal.term, cells) for cells in points]
        return all(slack is None or slack > -0.9 for slack in slacks)

    def is_tight(self, formula: Formula) -> bool:
        """Whether the two sides come close, as they do in an inequality that someone would use."""
        points = self.trial.points(formula, self.offered, 60)
        slacks = (self.trial.sampler.slack(formula.term, cells) for cells in points)
        return any(slack is not None and slack < _TIGHT for slack in slacks)


def repairs(trial: Trial) -> Iterator[tuple[Edit, tuple[Premise, ...]]]:
    """Each edit after which the link holds at every point tried, with the premises that it needs."""
    return _Search(trial).found()
