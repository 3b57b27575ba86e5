"""Choose, from many facts, a few whose weighted sum is a false comparison of numbers."""

from collections import Counter
from collections.abc import Sequence

from solvers.evidence import simplex
from solvers.evidence.ring import Fact
from solvers.evidence.simplex import Conflict, Constraint, Rational

_FEW = 25
"""Up to this many, the exact method is quicker than importing the other."""
_ITERATIONS = 20_000


def refuting(facts: Sequence[Fact]) -> list[tuple[Fact, Rational]] | None:
    """HiGHS picks the facts in floating point, and the exact method then finds their weights."""
    rows = _usable([(fact, fact.constraint) for fact in facts])
    if len(rows) > _FEW:
        rows = [rows[i] for i in _support([constraint for _, constraint in rows])]
    found = simplex.solve([constraint for _, constraint in rows])
    if isinstance(found, Conflict):
        return [(rows[i][0], weight) for i, weight in sorted(found.weights.items())]
    return None


def _usable(rows: list[tuple[Fact, Constraint]]) -> list[tuple[Fact, Constraint]]:
    """Less those with a monomial that no other can cancel."""
    signs = [
        [
            (m, side)
            for m, c in terms.items()
            for side in ((True, False) if sign == "= 0" else [c > 0])
        ]
        for _, (terms, _, sign) in rows
    ]
    counts = Counter(signed for own in signs for signed in own)
    kept, before = list(range(len(rows))), None
    while len(kept) != before:
        before, waiting, kept = len(kept), kept, []
        for i in waiting:
            if rows[i][0].sign == "= 0":
                is_usable = all(counts[m, True] + counts[m, False] > 2 for m, _ in signs[i])
            else:
                is_usable = all(counts[m, not side] for m, side in signs[i])
            if is_usable:
                kept.append(i)
            else:
                counts.subtract(signs[i])
    return [rows[i] for i in kept]


def _support(constraints: Sequence[Constraint]) -> list[int]:
    """Each monomial's coefficients add up to 0, and the sum falls short of its sign by 1."""
    import highspy

    places: dict[object, int] = {"short": 0, "constant": 1}
    starts, indices, entries = [0], list[int](), list[float]()
    for terms, constant, sign in constraints:
        scale = max(map(abs, [*terms.values(), constant])) or 1
        column = {0: float(-constant / scale) + (sign == "> 0"), 1: float(constant / scale)}
        column |= {places.setdefault(m, len(places)): float(c / scale) for m, c in terms.items()}
        indices += column
        entries += column.values()
        starts.append(len(indices))
    program, infinity = highspy.HighsLp(), highspy.kHighsInf
    program.num_col_, program.num_row_ = len(constraints), len(places)
    program.col_cost_ = [0.0 if sign == "= 0" else 1.0 + len(t) for t, _, sign in constraints]
    program.col_lower_ = [-infinity if sign == "= 0" else 0.0 for _, _, sign in constraints]
    program.col_upper_ = [infinity] * len(constraints)
    program.row_lower_ = [1.0, -infinity] + [0.0] * (len(places) - 2)
    program.row_upper_ = [infinity] + [0.0] * (len(places) - 1)
    program.a_matrix_.start_, program.a_matrix_.index_ = starts, indices
    program.a_matrix_.value_ = entries
    solver = highspy.Highs()
    options = {"output_flag": False, "threads": 1, "simplex_iteration_limit": _ITERATIONS}
    for name, value in options.items():
        solver.setOptionValue(name, value)
    solver.passModel(program)
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return []
    return [i for i, weight in enumerate(solver.getSolution().col_value) if weight]
