"""Read an integrand as a polynomial times a bell curve, by completing the square."""

from dataclasses import dataclass

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import REAL
from certificates.language.terms import ZERO, Term, number, variable
from solvers.prover import monomials as poly
from solvers.prover.shapes import over
from solvers.prover.tactics.algebra.inference import Stuck, infer, rewritten
from solvers.prover.tactics.algebra.rational import as_fraction, by_power, vanishing
from solvers.prover.tactics.algebra.regions import Region

_EXPONENT = variable("#exponent", REAL)


@dataclass(frozen=True)
class Gaussian:
    """The integrand is height·(the slope of `primitive` + share·bell), with this centre."""

    precision: Term
    centre: Term
    bell: Term
    height: Term
    share: Term
    primitive: Term
    proof: Theorem


def _coefficients(polynomial: poly.Polynomial, x: Term) -> dict[int, Term]:
    found = {n: poly.as_term(c) for n, c in by_power(polynomial, x).items()}
    if any(x in c.free for c in found.values()):
        raise Stuck
    return found


def _apart(body: Term, x: Term) -> tuple[poly.Polynomial, list[Term]]:
    """The exponentials that every term has, and the rest."""
    rest, shared = {}, set[poly.Monomial]()
    for monomial, c in poly.expand(body).items():
        own = tuple((f, n) for f, n in monomial if f.op == "exp" and x in f.free)
        rest[tuple(pair for pair in monomial if pair not in own)] = c
        shared.add(own)
    if len(shared) != 1 or () in shared:
        raise Stuck
    return rest, [f for f, n in shared.pop() for _ in range(n)]


def _merged(region: Region, factors: list[Term], level: Term, bell: Term) -> Theorem:
    """That the product of the exponentials is exp(level)·bell."""
    product, exponent, facts = factors[0], factors[0].args[0], list[Theorem]()
    for factor in factors[1:]:
        added = region.by("exp_add", exponent, factor.args[0])
        whole = build("add", exponent, factor.args[0])
        terms = product, build("exp", exponent), factor, build("exp", whole)
        facts = [infer("a == b and d == b*c => a*c == d", terms, added, *facts)]
        product, exponent = build("mul", product, factor), whole
    square = build("add", level, bell.args[0])
    gap = vanishing(region, build("sub", exponent, square))
    same = infer("a - b == 0 => a == b", (exponent, square), gap)
    facts.append(rewritten(build("exp", _EXPONENT), exponent, square, same, at=_EXPONENT)[1])
    facts.append(region.by("exp_add", level, bell.args[0]))
    return region.close(build("eq", product, build("mul", build("exp", level), bell)), *facts)


def as_gaussian(region: Region, body: Term, x: Term) -> Gaussian:
    def lowest(term: Term) -> Term:
        return as_fraction(region.dry, term)[0] if term.free else poly.tidy(term)

    rest, factors = _apart(body, x)
    left = _coefficients(rest, x)
    exponent = _coefficients(poly.expand(poly.total(f.args[0] for f in factors)), x)
    if max(exponent, default=0) != 2 or region.signs(exponent[2]) != {-1}:
        raise Stuck
    c = lowest(build("mul", number(-2), exponent[2]))
    m = lowest(build("div", exponent.get(1, ZERO), c))
    level = lowest(build("sub", exponent.get(0, ZERO), poly.product([exponent[2], m, m])))
    square = build("mul", c, build("pow", build("sub", x, m), number(2)))
    bell, height, factor = build("exp", build("div", square, number(-2))), build("exp", level), ZERO
    for n in range(max(left), 0, -1):
        # The slope of r·xⁿ⁻¹·bell is r·((n - 1)xⁿ⁻² - c·xⁿ + c·m·xⁿ⁻¹)·bell.
        top = left.get(n, ZERO)
        r = lowest(build("div", build("neg", top), c))
        factor = build("add", factor, build("mul", r, build("pow", x, number(n - 1))))
        left[n - 1] = build("add", left.get(n - 1, ZERO), build("mul", m, top))
        left[n - 2] = build("sub", left.get(n - 2, ZERO), build("mul", number(n - 1), r))
    share, primitive = lowest(left.get(0, ZERO)), build("mul", factor, bell)
    slope = build("derivative", over(x, primitive), x)
    value = build("mul", height, build("add", slope, build("mul", share, bell)))
    terms = poly.product(factors), build("mul", height, bell), poly.as_term(rest), value
    gap = vanishing(region, build("sub", build("mul", terms[2], terms[1]), value))
    law = "a == b and c*b - d == 0 => c*a == d"
    same = infer(law, terms, _merged(region, factors, level, bell), gap)
    return Gaussian(
        c, m, bell, height, share, primitive, region.close(build("eq", body, value), same)
    )
