"""Put promising points to the exact evaluator, and keep what it says of them."""

import math
from collections.abc import Iterator

from certificates.instances.findings import Finding, examine
from certificates.language.normal import normal
from certificates.language.sorts import REAL, Scalar, fits
from certificates.language.statements import Instance, Statement
from certificates.language.terms import conjuncts, is_natural, make, number, substitute, subterms
from solvers.search.cells import SIZE, Cells, instance_at, rational
from solvers.search.floats import unfolded
from solvers.search.grounding import WITNESS
from solvers.search.landscape import Landscape, Reading, Wanted
from solvers.search.simplicity import simplifications
from solvers.search.solver_points import in_floats, model

_LONG = 5_000
_FUEL_FOR_A_GUESS = 120
_MOST_CANDIDATES = 3
_MOST_CASES = 150
"""A function is written as nested cases, and a term may be only so deep."""


class Found(Exception):
    """Ends the search, with an instance that the evaluator has confirmed."""

    def __init__(self, instance: Instance, finding: Finding) -> None:
        self.instance, self.finding = instance, finding


class Referee:
    def __init__(self, statement: Statement, wanted: Wanted, landscape: Landscape) -> None:
        self.statement, self.wanted, self.landscape = statement, wanted, landscape
        self.candidates: list[Instance] = []
        self.misses: list[Cells] = []
        """Points that meet the hypotheses only up to rounding."""
        self.closest: Reading | None = None
        self.margin: float | None = None
        self._findings: dict[tuple[object, ...], Finding] = {}
        self._cost = 300 + 30 * sum(1 for _ in subterms(*statement.terms))

    def consider(self, reading: Reading) -> None:
        """Raise Found if the point, or one near it, is confirmed."""
        if reading.is_hit and reading.steps > _LONG and len(reading.cells) < _MOST_CASES:
            # Exact sums cost far more than their length, so a long one is shortened first.
            if found := self._simplest(reading.cells, fallbacks=0):
                raise found
        elif reading.is_hit:
            self.judge(reading.cells, looks_right=True)
        elif self.wanted == "fails" and reading.score < (self.closest.score if self.closest else 1):
            self.closest, self.margin = reading, self.landscape.gap(reading.cells)

    def judge(self, cells: Cells, looks_right: bool) -> None:
        """The same, for a point that floats may have misread."""
        instance, work = self.instance(cells), self.landscape.work
        if instance is None:
            return
        known = (looks_right, *instance.values()) in self._findings
        finding = self._examine(instance, looks_right)
        if self._confirms(finding):
            raise self._simplest(cells) or Found(instance, finding)
        if known or not looks_right or finding.outcome == "holds":
            work.spend(self._cost)
            return
        has_room = len(self.candidates) < _MOST_CANDIDATES
        if self.statement.witnesses and finding.hypotheses_hold:
            if has_room and not self._has_witness(instance):
                self.candidates.append(instance)
        elif has_room or finding.outcome == "excluded":
            # Rounding may have taken the point off an equation, which simpler numbers can meet.
            if found := self._simplest(cells):
                raise found
            if finding.outcome == "undecided" and not self.candidates:
                self._nominate(instance, finding, cells)
        work.spend(5 * self._cost)

    def _has_witness(self, instance: Instance) -> bool:
        """Floats try only a few witnesses, so z3 is asked for one, where it knows the operators."""
        values = {p: instance[p.name] for p in self.statement.parameters}
        formula = normal(substitute(self.statement.conclusion, values))
        if any(term.op in ("exp", "log") for term in subterms(formula)):
            return False
        tables = [v for v in instance.values() if v.op == "literal"]
        lengths = {1, *(length for table in tables for length in table.data[0])}
        lengths |= {int(v.data) for v in instance.values() if is_natural(v) and v.data <= 12}
        is_scalar = all(isinstance(w.sort, Scalar) for w in self.statement.witnesses)
        return any(
            model(formula, (), {(WITNESS, SIZE): length}, 10_000, self.landscape.work) is not None
            for length in ([1] if is_scalar else sorted(lengths, reverse=True))
        )

    def _nominate(self, instance: Instance, finding: Finding, cells: Cells) -> None:
        if instance in self.candidates or len(self.candidates) == _MOST_CANDIDATES:
            return
        if finding.hypotheses_hold and self.wanted == "fails":
            # Where the sides are exactly equal, a conclusion that allows that is true.
            gap = self.landscape.gap(in_floats(cells))
            if gap is not None and gap != 0 and gap > -1e-9:
                return
            if gap == 0 and not self.landscape.read(in_floats(cells)).is_hit:
                return
        self.candidates.append(instance)

    def instance(self, cells: Cells) -> Instance | None:
        calls = {cell[:2] for cell in cells if len(cell) > 1 and isinstance(cell[1], tuple)}
        infinite = any(isinstance(x, float) and not math.isfinite(x) for x in cells.values())
        if infinite or len(calls) > _MOST_CASES:
            return None
        return instance_at(self.statement.parameters, cells)

    def _examine(self, instance: Instance, looks_right: bool = True) -> Finding:
        key = (looks_right, *instance.values())
        if key not in self._findings:
            statement = self.statement
            if self.wanted == "satisfied":
                statement = Statement(statement.parameters, statement.hypotheses, ())
            fuel = self.landscape.machine.reach // 2 if looks_right else _FUEL_FOR_A_GUESS
            self._findings[key] = examine(statement, instance, fuel)
        return self._findings[key]

    def _confirms(self, finding: Finding) -> bool:
        if self.wanted == "satisfied":
            return finding.hypotheses_hold
        return finding.outcome in (self.wanted, "undefined")

    def _simplest(self, cells: Cells, fallbacks: int = 3) -> Found | None:
        landscape, work, draw = self.landscape, self.landscape.work, self.landscape.machine.draw
        try:
            trail = [in_floats(cells)]
        except OverflowError:
            return None
        with work.stage(100_000 + 20 * landscape.machine.reach):
            for simpler in simplifications(landscape, trail[0]):
                trail.append(simpler)
        landscape.machine.draw = draw
        doubtful: list[tuple[Instance, Finding, Cells]] = []
        for point in [trail[-1], *trail[-2:0:-1][:: 1 + len(trail) // 3][:fallbacks]]:
            instance = self.instance(point)
            if instance is None or work.seconds < 0:
                continue
            for variant in self._variants(instance, point):
                finding = self._examine(variant)
                if self._confirms(finding):
                    return Found(variant, finding)
                if finding.outcome == "excluded" and point is trail[-1]:
                    self.misses.append(point)
                if finding.outcome == "undecided":
                    doubtful.append((variant, finding, point))
        if doubtful:
            with work.stage(4 * landscape.machine.reach):
                self._nominate(*doubtful[0])
        return None

    def _variants(self, instance: Instance, cells: Cells) -> Iterator[Instance]:
        """The instance, and the irrational ones of which it may be a rounding."""
        yield instance
        parameters = self.statement.parameters
        rounded = [
            p for p in parameters if p.sort is REAL and instance[p.name].data.denominator > 10**5
        ]
        roots = dict(instance)
        for p in rounded:
            x = cells[p.name,]
            if abs(x) < 1e6 and (square := rational(x * x)).denominator < 10**4:
                root = make("sqrt", number(square))
                roots[p.name] = root if x > 0 else make("neg", root)
        if roots != instance:
            yield roots
        solved = dict(instance)
        for hypothesis in self.statement.hypotheses:
            for equation in map(unfolded, conjuncts(hypothesis.term)):
                if equation.op == "eq" and isinstance(equation.args[0].sort, Scalar):
                    for x, value in (equation.args, equation.args[::-1]):
                        if x in parameters and x not in value.free and fits(value.sort, x.sort):
                            solved[x.name] = substitute(
                                value, {p: solved[p.name] for p in value.free}
                            )
                            break
        if rounded and solved != instance:
            yield solved
