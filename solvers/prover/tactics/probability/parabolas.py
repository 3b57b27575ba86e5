"""Bound an exponential moment by the first two moments, and an entropy by an exponential one."""

from collections.abc import Iterator, Sequence

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import visible
from solvers.prover.tactics.probability import gaussian
from solvers.prover.tactics.probability.averaging import averaged, equated
from solvers.prover.tactics.probability.integrability import written
from solvers.prover.tactics.probability.integrands import by_monomial, function, integrand
from solvers.prover.tactics.probability.outcomewise import MINUS, Survey, weighted
from solvers.prover.tactics.probability.setting import Setting


def respelt(setting: Setting, moment: Term, stated: Sequence[Term]) -> Iterator[Theorem]:
    """That an exponential moment is one of those stated, with its exponent written another way."""
    if (body := integrand(moment)).op != "exp":
        return
    for other in stated:
        if other is not moment and (theirs := integrand(other)).op == "exp":
            exponents = body.args[0], theirs.args[0]
            if by_monomial(exponents[0]).keys() == by_monomial(exponents[1]).keys():
                same = setting.prover.prove(
                    setting.at_outcome(build("eq", *exponents)), Effort.GLANCE
                )
                found = same and equated(setting, moment, [(ONE, other)], Effort.GLANCE, [same])
                yield from filter(None, [found])


def _tops(survey: Survey, exponent: Term) -> Iterator[Term]:
    """Numbers that the exponent is not seen to exceed: 0, the end of its range, or 1."""
    tops = [ZERO]
    if line := gaussian.one_factor(exponent):
        slope, x, shift = line
        tops += [
            poly.tidy(build("add", build("mul", slope, end), shift))
            for end in gaussian.marks(survey.setting, x)
        ]
    for top in dict.fromkeys([*tops, ONE]):
        if survey.points and survey.signs(build("sub", top, exponent)) in ({1}, {0, 1}):
            yield top


def above_exp(survey: Survey, body: Term) -> Iterator[Theorem]:
    """E(exp(u)) <= 1 + E(u) + c·E(u²), where c depends on how large u may be."""
    if body.op != "exp":
        return
    setting, (u,) = survey.setting, body.args
    sums = [t for t in visible([setting.goal.target], "inv") if visible(t.args, "add")]
    tops = sorted(_tops(survey, u), key=lambda top: top is not ZERO and top is not ONE and not sums)
    for top in tops[:2]:
        if top is ZERO:
            name, bend = "exp_below_parabola", build("div", ONE, number(2))
        elif sums:
            room = build("sub", ONE, build("div", top, number(3)))
            name, bend = "bernstein_parabola", build("div", ONE, build("mul", number(2), room))
        else:
            excess = build("sub", build("sub", build("exp", top), ONE), top)
            name, bend = "bennett_parabola", build("div", excess, build("pow", top, number(2)))
        law = setting.met(setting.prover.use(name, u, *([] if top is ZERO else [top])))
        pairs = weighted((ONE, ONE), (ONE, u), (bend, build("pow", u, number(2))), (MINUS, body))
        yield from filter(None, [law and averaged(setting, "le", pairs, None, [law])])


def entropies(survey: Survey) -> list[Theorem]:
    """The change of measure, for each density whose entropy stands beside an exponential moment."""
    setting, found = survey.setting, []
    bodies = dict.fromkeys([*survey.bodies, *written(setting)])
    densities = [log.args[0] for log in visible(bodies, "log")]
    for density in [d for d in densities if build("mul", d, build("log", d)) in bodies][:1]:
        for body in [body for body in survey.bodies if body.op == "exp"][:2]:
            lemma = setting.prover.use("change_of_measure", *map(function, (density, body.args[0])))
            found.append(setting.applied(lemma))
    return list(filter(None, found))
