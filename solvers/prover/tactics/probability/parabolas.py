"""Bound an exponential moment by the first two moments, and an entropy by an exponential one."""

from collections.abc import Iterator

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.shapes import visible
from solvers.prover.tactics.probability import gaussian
from solvers.prover.tactics.probability.averaging import averaged
from solvers.prover.tactics.probability.integrability import written
from solvers.prover.tactics.probability.integrands import function
from solvers.prover.tactics.probability.outcomewise import MINUS, Survey, weighted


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
    sums = [term for term in visible([setting.goal.target], "inv") if term.args[0].op == "add"]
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
