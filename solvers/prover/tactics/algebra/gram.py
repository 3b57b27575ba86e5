"""Find sums of squares: solve a semidefinite program, and round its answer to an exact one.

A tight inequality has only singular Gram matrices, which rounding would spoil. So their kernels
are read off and rounded first, and the program is solved again on what is left.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import clarabel
import numpy as np
from flint import fmpq, fmpq_mat
from scipy import sparse

Element = Any
"""A flint.fmpq_mpoly."""
_MOST_ENTRIES = 2500
_REDUCTIONS = 5
_INTERIOR = 1e-6


@dataclass(frozen=True)
class Square:
    """weight · root² · the product of the hypotheses with these indices."""

    weight: Fraction
    root: Element
    hypotheses: tuple[int, ...]


@dataclass(frozen=True)
class _Block:
    hypotheses: tuple[int, ...]
    product: Element
    basis: Sequence[Element]

    @property
    def entries(self) -> list[tuple[int, int]]:
        return [(i, j) for j in range(len(self.basis)) for i in range(j + 1)]


def divided(p: Element, equations: Sequence[Element]) -> tuple[list[Element], Element]:
    """The multiple of each equation that p holds, and the remainder."""
    quotients, before = [0 * p for _ in equations], None
    while p != before:
        before = p
        for i, equation in enumerate(equations):
            quotient, p = divmod(p, equation)
            quotients[i] += quotient
    return quotients, p


def _is_homogeneous(p: Element) -> bool:
    return len({sum(powers) for powers in p.monoms()}) <= 1


def _blocks(
    target: Element, given: Sequence[Element], equations: Sequence[Element], degree: int
) -> Iterator[_Block]:
    ring = target.context()
    exact = all(map(_is_homogeneous, [target, *given, *equations]))
    for count in range(min(degree, 4) + 1):
        for chosen in itertools.combinations(range(len(given)), count):
            product = math.prod((given[i] for i in chosen), start=ring.constant(1))
            room = degree - int(product.total_degree())
            if room >= 0 and not (exact and room % 2):
                monomials = (
                    math.prod(letters, start=ring.constant(1))
                    for size in range(room // 2, room // 2 - 1 if exact else -1, -1)
                    for letters in itertools.combinations_with_replacement(ring.gens(), size)
                )
                basis = [m for m in monomials if divided(m, equations)[1] == m]
                yield _Block(chosen, product, basis)


def _system(target: Element, blocks: Sequence[_Block], equations: Sequence[Element]) -> Any:
    """A row for each monomial and a column for each Gram entry, and then one for the target."""
    columns = [
        divided((1 if i == j else 2) * b.basis[i] * b.basis[j] * b.product, equations)[1]
        for b in blocks
        for i, j in b.entries
    ]
    columns.append(divided(target, equations)[1])
    rows = {m: i for i, m in enumerate(dict.fromkeys(m for c in columns for m in c.monoms()))}
    matrix = fmpq_mat(len(rows), len(columns))
    for j, column in enumerate(columns):
        for monomial, coefficient in column.terms():
            matrix[rows[monomial], j] = coefficient
    return matrix


def _most_interior(rows: Any, blocks: Sequence[_Block]) -> tuple[Any, float]:
    """The Gram entries whose least eigenvalue is greatest, and that eigenvalue."""
    on_diagonal = np.array([i == j for block in blocks for i, j in block.entries])
    count = len(on_diagonal)
    matrix = sparse.bmat(
        [
            [sparse.csc_matrix(rows[:, :-1]), None],
            [None, sparse.csc_matrix([[1.0]])],
            [sparse.diags(np.where(on_diagonal, -1, -math.sqrt(2))), on_diagonal[:, None] * 1.0],
        ],
        format="csc",
    )
    cones = [clarabel.ZeroConeT(len(rows)), clarabel.NonnegativeConeT(1)]
    cones += [clarabel.PSDTriangleConeT(len(block.basis)) for block in blocks]
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_iter, settings.max_threads = False, 60, 1
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-10
    answer = clarabel.DefaultSolver(
        sparse.csc_matrix((count + 1, count + 1)),
        np.append(np.zeros(count), -1.0),
        matrix,
        np.concatenate([rows[:, -1], [1.0], np.zeros(count)]),
        cones,
        settings,
    ).solve()
    solution = np.array(answer.x)
    return solution[:-1], solution[-1] if np.isfinite(solution).all() else -1.0


def _matrices(entries: Sequence[Any], blocks: Sequence[_Block]) -> Iterator[list[list[Any]]]:
    values = iter(entries)
    for block in blocks:
        matrix: list[list[Any]] = [[0] * len(block.basis) for _ in block.basis]
        for i, j in block.entries:
            matrix[i][j] = matrix[j][i] = next(values)
        yield matrix


def _squares(entries: Sequence[Any], blocks: Sequence[_Block]) -> list[Square] | None:
    """Complete the squares, exactly. None if a matrix is not positive semidefinite."""
    found = []
    for block, matrix in zip(blocks, _matrices(entries, blocks), strict=True):
        for i, row in enumerate(matrix):
            if row[i] < 0 or (row[i] == 0 and any(entry != 0 for entry in row)):
                return None
            if row[i] > 0:
                shares = [entry / row[i] for entry in row]
                root = sum(share * b for share, b in zip(shares, block.basis, strict=True))
                found.append(Square(Fraction(int(row[i].p), int(row[i].q)), root, block.hypotheses))
                for j in range(i + 1, len(row)):
                    matrix[j] = [a - shares[j] * b for a, b in zip(matrix[j], row, strict=True)]
    return found


def _rounded(rows: Sequence[Sequence[Any]], entries: Any, scale: int) -> list[Any]:
    """Rational entries that meet the echelon system: the free ones rounded, the others solved."""
    exact = [fmpq(round(entry * scale), scale) for entry in entries]
    for row in rows:
        pivot, *free = (j for j, weight in enumerate(row[:-1]) if weight != 0)
        exact[pivot] = row[-1] - sum(row[j] * exact[j] for j in free)
    return exact


def _simple(value: float) -> Any:
    nearby = (Fraction(value).limit_denominator(4**n) for n in range(8))
    return fmpq(
        *next(
            f for f in nearby if abs(f - value) < 2e-3 / f.denominator**0.5 or f.denominator > 256
        ).as_integer_ratio()
    )


def _narrowed(block: _Block, span: Any) -> _Block:
    """The block on a rational basis of the space that these rows span."""
    span = span.copy()
    for i in range(len(span)):
        pivot = np.argmax(abs(span[i]))
        span[i] /= span[i, pivot]
        others = np.arange(len(span)) != i
        span[others] -= np.outer(span[others, pivot], span[i])
    basis = [sum(_simple(w) * b for w, b in zip(row, block.basis, strict=True)) for row in span]
    return _Block(block.hypotheses, block.product, basis)


def _face(entries: Any, blocks: Sequence[_Block]) -> list[_Block]:
    """The blocks without their kernels, which end at the widest gap among small eigenvalues."""
    spectra = [np.linalg.eigh(np.array(matrix)) for matrix in _matrices(entries, blocks)]
    values = sorted(max(v, 1e-9) for spectrum in spectra for v in spectrum[0])
    gaps = [(b / a, a) for a, b in itertools.pairwise(values) if a < 1e-3]
    cut = max(gaps, default=(0, 1e-3))[1]
    return [
        _narrowed(block, vectors.T[eigenvalues > cut])
        for block, (eigenvalues, vectors) in zip(blocks, spectra, strict=True)
    ]


def sum_of_squares(
    target: Element,
    given: Sequence[Element],
    equations: Sequence[Element],
    degree: int,
    check_time: Callable[[], object],
) -> list[Square] | None:
    """Squares, times products of the given, that add up to the target modulo the equations."""
    blocks, size = list[_Block](), 0
    for block in _blocks(target, given, equations, degree):
        if (size := size + len(block.entries)) > _MOST_ENTRIES:
            break
        blocks.append(block)
    for _ in range(_REDUCTIONS):
        check_time()
        if not (blocks := [block for block in blocks if block.basis]):
            return None
        system = _system(target, blocks, equations)
        echelon, rank = system.rref()
        rows = echelon.tolist()[:rank]
        if not rows or all(weight == 0 for weight in rows[-1][:-1]):
            return None
        floats = np.array([[float(w) if w else 0.0 for w in row] for row in system.tolist()])
        unit = abs(floats[:, -1]).max() or 1.0
        floats[:, -1] /= unit
        entries, least = _most_interior(floats, blocks)
        if least < -_INTERIOR * 10:
            return None
        for scale in (12, 2**10, 2**20, 2**34) if least > _INTERIOR / 100 else (12,):
            if (found := _squares(_rounded(rows, entries * unit, scale), blocks)) is not None:
                return found
        blocks = _face(entries, blocks)
    return None
