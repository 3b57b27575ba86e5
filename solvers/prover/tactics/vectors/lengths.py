"""What holds of the lengths of the vectors that a goal writes: Cauchy–Schwarz and the triangle."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import REAL
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.shapes import is_about_vectors, visible
from solvers.prover.tactics.algebra.inference import Stuck, evident, for_all, infer
from solvers.prover.tactics.algebra.rational import factors
from solvers.prover.tactics.vectors.entries import Combination, Gram, is_norm

_LONGEST_RELATION = 4
_LARGEST_DETERMINANT = 5


@dataclass(frozen=True)
class Length:
    """A vector, and a number that is at least its norm."""

    vector: Combination
    size: Term
    proof: Theorem
    """0 <= size and inner(vector, vector) <= size**2."""


def _measured(gram: Gram, norm: Term) -> list[Combination]:
    """The vector of which this is the norm, with the common factor of its coefficients."""
    match gram.factored(norm.args[0]):
        case [u, v] if u == v:
            (c, above), (d, below) = factors(norm.args[0]), factors(gram.inner(u, u))
            powers = {f: n - dict(below).get(f, 0) for f, n in above}
            size = abs(c.data / d.data)
            root = number(Fraction(math.isqrt(size.numerator), math.isqrt(size.denominator)))
            scale = poly.product(
                [root, *(build("pow", f, number(n // 2)) for f, n in powers.items())]
            )
            scaled = _combined(scale, u, ZERO, u)
            return [scaled if gram.inner(scaled, scaled) is poly.tidy(norm.args[0]) else u]
    return []


def written_vectors(gram: Gram, formulas: Iterable[Term]) -> list[Combination]:
    """The two sides of each inner product, as they were before it was multiplied out."""
    found, seen, stack = list[Combination](), set[Term](), list(formulas)[::-1]
    while stack:
        term = stack.pop()
        if term not in seen and term.op != "lambda" and is_about_vectors(term):
            seen.add(term)
            sides = gram.factored(term) if term.sort is REAL else []
            sides = sides or (_measured(gram, term) if is_norm(term) else [])
            found += sides
            stack += [] if sides else term.args[::-1]
    return list(dict.fromkeys(found))


def _combined(a: Term, u: Combination, b: Term, v: Combination) -> Combination:
    pairs = zip(u, v, strict=True)
    return tuple(poly.tidy(build("add", build("mul", a, x), build("mul", b, y))) for x, y in pairs)


def _lemma(gram: Gram, name: str, terms: Sequence[Term], *premises: Theorem) -> Theorem:
    if name not in gram.prover.library:
        raise Stuck
    theorem = gram.prover.use(name, *terms)
    match theorem.conclusion:
        case Term("implies", (_, conclusion)):
            return evident(conclusion, theorem, *premises)
    return theorem


def squared_product(gram: Gram, u: Combination, v: Combination) -> Theorem:
    """⟨u, v⟩² <= ‖u‖²‖v‖²."""
    a, b, c = gram.inner(u, u), gram.inner(u, v), gram.inner(v, v)
    s, t = gram.prover.fresh(REAL), gram.prover.fresh(REAL)
    w = _combined(s, u, t, v)
    law = "0 <= f and f == a*d**2 + 2*b*d*e + c*e**2 => 0 <= a*d**2 + 2*b*d*e + c*e**2"
    each = infer(law, (a, b, c, s, t, gram.inner(w, w)), gram.square(w))
    return _lemma(gram, "discriminant", (a, b, c), for_all([s, t], each))


def norm_of(gram: Gram, u: Combination) -> tuple[Length, Theorem]:
    """Its length, as the goal spells it if it does, and the equation for the square of that."""
    square = gram.inner(u, u)
    spelt = (n for n in visible(gram.goal.formulas, "sqrt") if poly.tidy(n.args[0]) is square)
    size = next(spelt, build("sqrt", square))
    law = "0 <= a and a == b => 0 <= sqrt(b) and a <= sqrt(b)**2 and sqrt(b)**2 == a"
    found = infer(law, (square, size.args[0]), gram.square(u))
    return Length(u, size, found), found


def product_bound(gram: Gram, u: Length, v: Length) -> Theorem:
    """-ab <= ⟨u, v⟩ <= ab."""
    x, y = u.vector, v.vector
    terms = gram.inner(x, x), gram.inner(x, y), gram.inner(y, y), u.size, v.size
    premises = gram.square(x), gram.square(y), u.proof, v.proof, squared_product(gram, x, y)
    return _lemma(gram, "root_of_discriminant", terms, *premises)


def _scaled(gram: Gram, c: Term, u: Length) -> Length:
    w, size = _combined(c, u.vector, ZERO, u.vector), build("mul", build("abs", c), u.size)
    law = "0 <= b and a <= b**2 and d == c**2*a => 0 <= abs(c)*b and d <= (abs(c)*b)**2"
    terms = gram.inner(u.vector, u.vector), u.size, c, gram.inner(w, w)
    return Length(w, size, infer(law, terms, u.proof))


def _added(gram: Gram, u: Length, v: Length) -> Length:
    x, y, w = u.vector, v.vector, _combined(ONE, u.vector, ONE, v.vector)
    law = (
        "0 <= d and a <= d**2 and 0 <= e and c <= e**2 and b <= d*e and f == a + 2*b + c"
        " => 0 <= d + e and f <= (d + e)**2"
    )
    terms = gram.inner(x, x), gram.inner(x, y), gram.inner(y, y), u.size, v.size, gram.inner(w, w)
    proof = infer(law, terms, u.proof, v.proof, product_bound(gram, u, v))
    return Length(w, build("add", u.size, v.size), proof)


def _relation(vectors: Sequence[Combination]) -> Combination | None:
    """Weights, none of them 0, with which the vectors add up to 0."""
    size, count = len(vectors[0]), len(vectors)
    if any(sum(c is not ZERO for c in column) == 1 for column in zip(*vectors, strict=True)):
        return None
    rows = [(*u, *(ONE if j == i else ZERO for j in range(count))) for i, u in enumerate(vectors)]
    while cells := [(row, k) for row in rows for k in range(size) if row[k] is not ZERO]:
        pivot, k = min(cells, key=lambda cell: cell[0][cell[1]].depth)
        rows.remove(pivot)
        rows = [
            row if row[k] is ZERO else _combined(pivot[k], row, build("neg", row[k]), pivot)
            for row in rows
        ]
    return rows[0][size:] if len(rows) == 1 and ZERO not in rows[0][size:] else None


def _determinant(rows: Sequence[Sequence[Term]]) -> Term:
    pairs = zip(rows[0], _cofactors(rows[1:], len(rows)), strict=True) if rows else [(ONE, ONE)]
    return poly.tidy(poly.total(map(poly.product, pairs)))


def _cofactors(rows: Sequence[Sequence[Term]], width: int) -> Combination:
    minors = (_determinant([[*row[:j], *row[j + 1 :]] for row in rows]) for j in range(width))
    return tuple(build("mul", number((-1) ** j), minor) for j, minor in enumerate(minors))


def residuals(gram: Gram) -> Iterator[Theorem]:
    """The square of each vector's part at right angles to the others, as in Bessel's inequality.

    They help only where the target multiplies inner products, and the facts fix the others' own.
    """
    size, target = len(gram.basis), poly.positive_form(gram.goal.target)
    monomials = poly.expand(poly.slack(target)) if target else ()
    if not any(sum(n for atom, n in m if atom in gram.places) > 1 for m in monomials):
        return
    fixed: dict[Term, Term] = {}
    for fact in (fact for fact in gram.goal.formulas[1:] if fact.op == "eq"):
        for a, b in itertools.permutations(fact.args):
            if b.op == "number":
                fixed |= {a.args[0]: number(b.data**2)} if is_norm(a) else {a: b}
    for i in range(size if 2 < size <= _LARGEST_DETERMINANT else 0):
        rows = [[gram.entry(j, k) for k in range(size)] for j in range(size) if j != i]
        if all(entry in fixed for row in rows for entry in (*row[:i], *row[i + 1 :])):
            yield gram.square(_cofactors([[fixed.get(e, e) for e in row] for row in rows], size))


def triangles(gram: Gram, norms: Sequence[Length]) -> Iterator[Theorem]:
    """Where vectors add up to 0, each is no longer than the others together."""
    for count in range(2, _LONGEST_RELATION + 1):
        for chosen in itertools.combinations(norms, count):
            if (weights := _relation([u.vector for u in chosen])) is None:
                continue
            sides = [_scaled(gram, c, u) for c, u in zip(weights, chosen, strict=True)]
            for i, (c, u) in enumerate(zip(weights, chosen, strict=True)):
                total, *others = sides[:i] + sides[i + 1 :]
                for other in others:
                    total = _added(gram, total, other)
                own, whole = gram.inner(u.vector, u.vector), gram.inner(total.vector, total.vector)
                law = "b**2 == a and 0 <= e and d <= e**2 and d == c**2*a => abs(c)*b <= e"
                yield infer(law, (own, u.size, c, whole, total.size), u.proof, total.proof)
