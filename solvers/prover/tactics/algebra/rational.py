"""Clear denominators, work out squared roots and factor, each with its proof."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.monomials import Polynomial
from solvers.prover.tactics.algebra.inference import Rewrite, Stuck, attempt, infer, signed_as
from solvers.prover.tactics.algebra.regions import Region, times

_HIGHEST_ROOT = 12


def atoms_of(*polynomials: Polynomial) -> list[Term]:
    """Deepest first, so that no atom is part of a later one."""
    found = {atom for polynomial in polynomials for monomial in polynomial for atom, _ in monomial}
    return sorted(found, key=lambda atom: (-atom.depth, poly.digest(atom)))


def by_power(polynomial: Polynomial, atom: Term) -> dict[int, Polynomial]:
    """The coefficient of each power of the atom."""
    found: dict[int, dict[poly.Monomial, Fraction]] = {}
    for monomial, coefficient in polynomial.items():
        rest = tuple(pair for pair in monomial if pair[0] is not atom)
        found.setdefault(dict(monomial).get(atom, 0), {})[rest] = coefficient
    return dict(found)


class Ring:
    """FLINT's polynomials over some atoms, in the graded order."""

    def __init__(self, atoms: Sequence[Term]) -> None:
        from flint import fmpq_mpoly_ctx

        self.atoms = atoms
        self.context: Any = fmpq_mpoly_ctx.get(("x", max(1, len(atoms))), "deglex")

    def of(self, polynomial: Polynomial) -> Any:
        from flint import fmpq

        return self.context.from_dict(
            {
                tuple(dict(m).get(a, 0) for a in self.atoms) or (0,): fmpq(*c.as_integer_ratio())
                for m, c in polynomial.items()
            }
        )

    def term(self, element: Any) -> Term:
        parts = {}
        for powers, c in element.terms():
            present = [(a, int(n)) for a, n in zip(self.atoms, powers, strict=False) if n]
            monomial = tuple(sorted(present, key=lambda pair: poly.digest(pair[0])))
            parts[monomial] = Fraction(int(c.p), int(c.q))
        return poly.as_term(parts)


def factors(term: Term) -> tuple[Term, list[tuple[Term, int]]]:
    """A polynomial's constant, and its irreducible factors with their powers, shortest first."""
    polynomial = poly.expand(term)
    ring = Ring(atoms_of(polynomial))
    content, found = ring.of(polynomial).factor()
    ordered = sorted(found, key=lambda pair: len(pair[0]))
    constant = number(Fraction(int(content.p), int(content.q)))
    return constant, [(ring.term(factor), int(power)) for factor, power in ordered]


@dataclass(frozen=True)
class Cleared:
    """scale·term == numerator, with a positive scale."""

    term: Term
    scale: Term
    numerator: Term
    is_positive: Theorem
    equation: Theorem

    def back(self, sign: Theorem, relation: str) -> Theorem:
        """The term's sign, from the numerator's."""
        law = "0 < a and a*b == c and 0 ? c => 0 ? b"
        terms = self.scale, self.term, self.numerator
        return infer(law, terms, self.is_positive, self.equation, sign, relation=relation)

    def forth(self, sign: Theorem, relation: str) -> Theorem:
        law = "0 < a and a*b == c and 0 ? b => 0 ? c"
        terms = self.scale, self.term, self.numerator
        return infer(law, terms, self.is_positive, self.equation, sign, relation=relation)


def _relation(region: Region, atom: Term, power: int) -> tuple[Term, int, Theorem] | None:
    """An equation lead·atom**degree == … that lowers this power: lead, degree and the theorem."""
    match atom.op, atom.args:
        case "inv", (d,):
            if signed := attempt(lambda: region.sign(d)):
                lead = times(signed[0], d)
                law = "0 < a*b => (a*b)*(1/b) == a"
                return lead, 1, infer(law, (number(signed[0]), d), signed[1])
            apart = region.follows(build("ne", d, ZERO))
            return build("pow", d, number(2)), 1, infer("a != 0 => a**2*(1/a) == a", (d,), apart)
        case "sqrt", (r,) if power >= 2:
            return ONE, 2, infer("0 <= a => sqrt(a)**2 == a", (r,), nonnegative(region, r))
        case "cos", (u,) if power >= 2 and "pythagoras" in region.prover.library:
            return ONE, 2, region.by("pythagoras", u)
        case "exp", (Term("mul", (Term("number", _, share), Term("log", (a,)) as log)),):
            if share.numerator == 1 and share.denominator <= min(power, _HIGHEST_ROOT):
                degree = number(share.denominator)
                facts = region.by("exp_multiple", degree, *atom.args), region.by("exp_log", a)
                terms = build("exp", log), build("pow", atom, degree), a
                return ONE, share.denominator, infer("a == b and a == c => b == c", terms, *facts)
    return None


def nonnegative(region: Region, term: Term) -> Theorem:
    formula = build("le", ZERO, term)
    if term.op == "sqrt":
        return infer("0 <= a => 0 <= sqrt(a)", term.args, nonnegative(region, term.args[0]))
    if term.op == "exp":
        return infer("0 < a => 0 <= a", (term,), region.positive(term))
    return region.follows(formula)


def cleared(region: Region, term: Term) -> Cleared:
    """The term over a common denominator, with no root to a power that can be worked out."""
    polynomial, scale, is_positive = poly.expand(term), ONE, rules.join()
    nothing, vanishes = ZERO, rules.join()  # scale·term - polynomial, and that it is 0
    done = set[Term]()
    while atom := next((a for a in atoms_of(polynomial) if a not in done), None):
        done.add(atom)
        if (found := _relation(region, atom, max(by_power(polynomial, atom)))) is None:
            continue
        lead, degree, equation = found
        if equation.conclusion.op != "eq":
            raise Stuck
        left, right = equation.conclusion.args
        relation = poly.expand(build("sub", left, right))
        while (top := max(parts := by_power(polynomial, atom), default=0)) >= degree:
            step = poly.times(parts[top], poly.raised(poly.atom(atom), top - degree))
            polynomial = poly.minus(
                poly.times(poly.expand(lead), polynomial), poly.times(step, relation)
            )
            terms = nothing, left, right, lead, poly.as_term(step)
            vanishes = infer("a == 0 and b == c => d*a + e*(b - c) == 0", terms, vanishes, equation)
            nothing = vanishes.conclusion.args[0] if vanishes.conclusion.op == "eq" else ZERO
            is_positive = infer(
                "0 < a and 0 < b => 0 < a*b", (lead, scale), region.positive(lead), is_positive
            )
            scale = build("mul", lead, scale)
        done -= {part for part in atoms_of(relation) if part is not atom}
    numerator = poly.as_term(polynomial)
    terms3 = nothing, build("mul", scale, term), numerator
    equation = infer("a == 0 and b - c == a => b == c", terms3, vanishes)
    return Cleared(term, scale, numerator, is_positive, equation)


def vanishing(region: Region, term: Term) -> Theorem:
    """That the term is 0, as a rational function of its atoms."""
    form = cleared(region, term)
    if form.numerator is not ZERO:
        raise Stuck
    law = "0 < a and a*b == 0 => b == 0"
    return infer(law, (form.scale, term), form.is_positive, form.equation)


def as_fraction(region: Region, term: Term) -> Rewrite:
    """The term in lowest terms, as a product of powers of irreducible factors turned positive."""
    form, value = cleared(region, term), ZERO
    if form.numerator is not ZERO:
        (top, above), (bottom, below) = factors(form.numerator), factors(form.scale)
        powers = dict(above) | {f: dict(above).get(f, 0) - n for f, n in below}
        value, constant = ONE, build("div", top, bottom)
        for factor, power in powers.items():
            sign = -1 if region.signs(factor) == {-1} else 1
            turned = poly.tidy(times(sign, factor))
            value = build("mul", value, build("pow", turned, number(power)))
            constant = times(sign ** abs(power), constant)
        value = build("mul", constant, value)
    zero = vanishing(region, build("sub", term, value)) if value is not term else rules.join()
    return value, infer("a - b == 0 => a == b", (term, value), zero)


def divided_out(polynomial: Polynomial) -> Polynomial:
    """With q/(p + q) as 1 - p/(p + q), so that fractions over one denominator are independent."""
    for inverse in (atom for atom in atoms_of(polynomial) if atom.op == "inv"):
        below = poly.expand(inverse.args[0])
        weights = {x: poly.apart(below, x)[0] for x in atoms_of(below) if x.op == "variable"}
        plain = (x for x, c in weights.items() if c.op == "number" and max(by_power(below, x)) == 1)
        if len(below) < 2 or (x := next(plain, None)) is None:
            continue
        nothing = poly.minus(poly.times(below, poly.atom(inverse)), poly.constant(1))
        while found := next((m for m in polynomial if {x, inverse} <= dict(m).keys()), None):
            lowered = ((atom, n - (atom in (x, inverse))) for atom, n in found)
            share = {tuple(p for p in lowered if p[1]): polynomial[found] / weights[x].data}
            polynomial = poly.minus(polynomial, poly.times(share, nothing))
    return polynomial


def multiplied(parts: Iterable[tuple[Term, Theorem]], relation: str) -> tuple[Term, Theorem]:
    """A product and its sign, from the same sign of each factor."""
    total, sign = ONE, rules.join()
    for part, proof in parts:
        sign = infer("0 ? a and 0 ? b => 0 ? a*b", (total, part), sign, proof, relation=relation)
        total = build("mul", total, part)
    return total, sign


def by_factors(
    region: Region, term: Term, relation: str, attack: Callable[[Region, Term], Theorem]
) -> Theorem:
    """A polynomial's sign. The attack shows that of each irreducible factor, turned positive."""
    target = build(relation, ZERO, term)
    constant, found = factors(term)
    if not found:
        return region.follows(target)
    varying = [f for f, n in found if (n % 2 or relation == "lt") and len(region.signs(f)) > 1]
    if len(varying) > 1 or varying and dict(found)[varying[0]] % 2:
        if len(varying) == 1:
            raise Stuck
        guard = build("le", ZERO, varying[0])
        return region.cases(guard, target, lambda case, _: by_factors(case, term, relation, attack))
    signs = [min(region.signs(f), default=1) if n % 2 or relation == "lt" else 1 for f, n in found]
    flips = sum(n for sign, (_, n) in zip(signs, found, strict=True) if sign < 0)
    constant = times((-1) ** flips, constant)
    if constant.data < 0:  # the points miss a factor's sign, so the last takes what is left
        last = max((i for i, (_, n) in enumerate(found) if n % 2), default=None)
        if last is None or region.signs(found[last][0]):
            raise Stuck
        signs[last], constant = -signs[last], times(-1, constant)
    parts = [(constant, rules.join())]
    for sign, (factor, power) in zip(signs, found, strict=True):
        square = build("pow", factor, number(2))
        if power % 2 == 0 and relation == "le":
            parts += [(square, infer("=> 0 <= a**2", (factor,)))] * (power // 2)
        elif factor in varying:
            apart = region.follows(build("ne", factor, ZERO))
            parts += [(square, infer("a != 0 => 0 < a**2", (factor,), apart))] * (power // 2)
        else:
            turned = poly.tidy(times(sign, factor))
            parts += [(turned, attack(region, turned))] * power
    product, sign_proof = multiplied(parts, relation)
    return signed_as(term, (product, rules.join()), sign_proof, relation)
