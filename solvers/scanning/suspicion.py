"""Tell a slip from a step that uses its context, so that false alarms stay out."""

import re
from collections import Counter
from collections.abc import Sequence

from certificates.language.terms import Term, subterms
from certificates.reading.documents.premises import Premise
from certificates.reading.documents.readings import Formula
from certificates.reading.documents.realness import has_differentials
from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.trees import tree
from certificates.reading.documents.uses import MOMENTS
from certificates.reading.latex.tree import Node, walk
from solvers.scanning.edits import Edit
from solvers.scanning.random_points import Regime
from solvers.scanning.trials import EQUAL, Trial
from solvers.search.cells import Cells

_REGIMES: tuple[Regime, ...] = "small", "large", "usual"
_FEW_LEAVES = 6
"""In a link as short as x^2 = x, some other symbol always fits."""
_FEWEST_POINTS, _MOST_POINTS = 12, 60
_TIGHT, _LOOSE = 0.05, 0.99


def _leaves(side: Node) -> Counter[str]:
    """Two sides with the same leaves differ by little more than order and brackets."""
    kinds = "letter", "number", "function"
    return Counter(node.text for node in walk(side) if node.kind in kinds and node.text != "1")


def _phrases(side: Node) -> set[str]:
    """Its compound parts, and each summand with its sign."""
    nodes = [node for node in walk(side) if node.kind in ("add", "pow", "norm", "abs", "function")]
    sums = [zip(node.text, node.parts, strict=True) for node in nodes if node.kind == "add"]
    signed = {f"{sign} {spelled(part)}" for pairs in sums for sign, part in pairs}
    return signed | set(map(spelled, nodes))


def _applications(term: Term) -> set[Term]:
    return {inner for inner in subterms(term) if inner.op in ("apply", "abs")}


def _is_averaged(side: Node) -> bool:
    """Whether it is one expectation, in which a symmetry may change any sign or index."""
    return side.kind == "function" and side.text in MOMENTS


class Suspicion:
    """What is known of a link that fails, and which edits of it would show a slip."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.link, self.goal = trial, trial.reading.link, trial.goal
        self.nodes = [node for side in trial.reading.sides for node in walk(side)]
        self.offered = [
            p for p in trial.premises if not (p.is_guess or p.is_count) and self.is_hypothesis(p)
        ]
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
        if has_differentials(self.link.left, self.link.right) or self.is_commutation():
            return True
        has_limit = any(node.kind == "binder" and node.text == "lim" for node in self.nodes)
        return not (is_expansion and is_matched) or is_complex or has_limit

    def is_commutation(self) -> bool:
        """Whether it is like ab + ba = 0, which no one would write of numbers."""
        left = tree(self.link.left)
        if self.link.right != "0" or left.kind != "add" or len(left.parts) != 2:
            return False
        return _leaves(left.parts[0]) == _leaves(left.parts[1])

    def failing_everywhere(self) -> list[Cells]:
        """Points at which an inequality fails, if it does for small letters and for large."""
        trial, found = self.trial, list[Cells]()
        for regime in _REGIMES:
            points, failing = list[Cells](), list[Cells]()
            for cells in trial.points(self.goal, self.offered, _MOST_POINTS, regime):
                points.append(cells)
                failing += [cells] * (not trial.sampler.holds(self.goal.term, cells))
                if failing and len(points) >= _FEWEST_POINTS:
                    break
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
            if tree(link.left).kind == "letter":  # an assignment, as in x = x + 1
                return False
            has_moment = any(node.text in (*MOMENTS, "Pr") for node in self.nodes)
            first, second = map(self.trial.sampler.sources, formula.term.args)
            return bool(first) and first == second and not (has_moment or self.is_sometimes_true)
        if link.role == "solution":
            return True
        is_short = left.total() + right.total() < _FEW_LEAVES
        if edit.kind == "symbol" and (is_short or self.empties(edit, formula)):
            return False
        is_copy = left == right and not is_closed
        if is_copy and not self.moves_a_term(edit):
            is_outside = _applications(formula.term) == _applications(self.goal.term)
            is_outside &= not all(map(_is_averaged, self.trial.reading.sides))
            is_plain = edit.kind in ("sign", "constant") and is_outside and left.total() > 2
            if not (is_plain and link.role == "step" and not self.is_sometimes_true):
                return False
        if link.relation == "=":
            return True
        is_negated = any(
            new.lstrip("- ") == old != new
            for old, new in ((link.left, edit.left), (link.right, edit.right))
        )
        # At two outcomes, most events are seen to be disjoint or nested by mere chance.
        has_event = any(node.text in ("Pr", "indicator") for node in self.nodes)
        if is_negated or has_event:
            return self.restores(edit)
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

    def moves_a_term(self, edit: Edit) -> bool:
        """Whether it mends the sign of a term that was taken across the relation of an event."""
        has_event = any(node.text == "Pr" for node in self.nodes)
        is_flip = edit.change.startswith(("write + for -", "write - for +"))
        is_apart = spelled(tree(edit.left)) != spelled(tree(edit.right))
        return has_event and is_flip and is_apart and self.link.relation == "="

    def empties(self, edit: Edit, formula: Formula) -> bool:
        """Whether another symbol only makes a difference 0, or takes a binder's index from it."""

        def idle(*sides: str) -> int:
            binders = [n for side in sides for n in walk(tree(side)) if n.kind == "binder"]
            sums = [n for side in sides for n in walk(tree(side)) if n.text == "+-" and n.parts]
            count = sum(spelled(node.parts[0]) == spelled(node.parts[1]) for node in sums)
            return count + sum(node.parts[0].name not in node.parts[2].free for node in binders)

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
