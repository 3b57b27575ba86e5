"""A diagnosis in words that a practitioner can act on, the same for terminal, JSON and page."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from claims.diagnosis.measures import Cycle, Measures, OrderEffect, PrivacyCost
from claims.diagnosis.names import shown
from solvers.graphs import LEVEL


@dataclass(frozen=True)
class Finding:
    topic: str
    question: str
    headline: str
    details: tuple[str, ...]
    rests_on: tuple[str, ...]  # ids in the ledger


_RESTS_ON = {
    "graph": ("connected_iff_spectral_gap", "resistance_is_variance"),
    "scores": ("laplacian_quadratic_form", "hodge_orthogonal"),
    "cycles": ("hodge_orthogonal", "cyclic_share", "chance_level_one_answer"),
    "position": ("equation_43_1",),
    "privacy": ("fisher_loss",),
    "ask-next": ("resistance_is_variance",),
}


def findings(result: Measures) -> list[Finding]:
    position = _position(result.order_effect, result.answers - result.ties)
    topics = [
        ("graph", "Are the options tied together?", _ties(result)),
        ("scores", "What is the order?", _order(result)),
        ("cycles", "Does one utility explain the answers?", _utility(result)),
        ("position", "Is the option shown first favoured?", position),
    ]
    if result.privacy:
        question = f"What would randomised response cost at ε = {result.privacy.epsilon:g}?"
        topics.append(("privacy", question, _privacy(result.privacy, result)))
    topics.append(("ask-next", "What should be asked next?", _next(result)))
    return [Finding(t, asked, next(said), tuple(said), _RESTS_ON[t]) for t, asked, said in topics]


def summary(result: Measures) -> list[str]:
    """What was read, and what was not."""
    ties = f", with {counted(result.ties, 'tie')}" if result.ties else ""
    columns = ", ".join(map(shown, dict.fromkeys(result.columns.values())))
    return [
        f"{counted(result.answers, 'answer')} on {counted(result.pairs, 'pair')} of "
        f"{result.options:,} options{ties}. Columns read: {columns}.",
        *(f"Left out, {reason}: {number:,}." for reason, number in result.left_out.items()),
        *result.notes,
    ]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    return ", ".join(map(shown, names[:5])) + more


def _p(value: float) -> str:
    return "p < 0.0001" if value < 1e-4 else f"p = {value:.2g}"


def _ties(result: Measures) -> Iterator[str]:
    if result.max_resistance is None or result.farthest_pair is None:
        sizes = ", ".join(f"{len(component):,}" for component in result.ranking[:10])
        yield f"No. They fall into {result.components:,} components that never met, so λ₂ = 0."
        yield (
            f"The largest have {sizes} options. Between two of them the resistance is infinite, "
            "and asking the same pairs again will not change that."
        )
    else:
        one, other = map(shown, result.farthest_pair)
        yield f"Yes. They form one component, with λ₂ = {result.algebraic_connectivity:.5g}."
        yield (
            f"The largest effective resistance is {result.max_resistance:.4g}, between {one} and "
            f"{other}: their difference has {math.sqrt(result.max_resistance):.3g} times the "
            "noise of one direct answer."
        )
    if len(result.ranking[0]) > 2:
        where = " in the largest component" if result.components > 1 else ""
        worst = "; ".join(
            f"{shown(each.option)} ({each.mean_resistance:.3g}, {counted(each.answers, 'answer')})"
            for each in result.worst_anchored
        )
        yield f"Worst anchored{where}, by mean resistance to the others: {worst}."


def _next(result: Measures) -> Iterator[str]:
    pairs = "; ".join(" against ".join(map(shown, c.options)) for c in result.next_comparisons)
    if result.best is None:
        yield f"To join components: {pairs}."
        yield f"Joining all takes {counted(result.components - 1, 'comparison')}."
        return
    leads = {name: result.difference(result.best, name) for name in result.ranking[0][1:4]}
    rivals = [name for name, lead in leads.items() if lead.low <= 0]
    if rivals:
        each = "each of " if len(rivals) > 1 else ""
        yield f"To settle the lead: {shown(result.best)} against {each}{_some(rivals)}."
    kept = math.prod(1 - (c.variance_removed or 0) for c in result.next_comparisons)
    yield f"To sharpen the whole order: {pairs}."
    yield f"One answer to each of those lowers the mean resistance by {100 * (1 - kept):.2g}%."


def _order(result: Measures) -> Iterator[str]:
    if result.best is None:
        yield "There is none across components. Scores compare only within one."
    elif len(result.tied_with_best) + 1 == result.options:
        yield "There is none: every score is 0."
    elif result.tied_with_best:
        yield f"The top score is shared by {_some([result.best, *result.tied_with_best])}."
    else:
        second = result.ranking[0][1]
        lead = result.difference(result.best, second)
        sure = "" if lead.low > 0 else ", but its lead is within the noise"
        yield f"{shown(result.best)} has the top score{sure}."
        yield (
            f"It leads {shown(second)} by {lead.estimate:.3f} "
            f"(95% interval {lead.low:z.3f} to {lead.high:.3f})."
        )
    yield "Scores are HodgeRank's, in log-odds, with mean 0 in each component."
    if result.clusters is None:
        yield (
            "Errors and p-values assume independent answers. If answers share prompts or "
            "workers, name that column with --cluster."
        )
    else:
        few = " With so few groups they are rough." if result.clusters < 20 else ""
        yield (
            f"Errors and p-values resample the {result.clusters:,} whole groups of "
            f"{shown(result.columns['cluster'])}.{few}"
        )
    for names, verb in ((result.never_wins, "win"), (result.never_loses, "lose")):
        if names:
            yield f"{_some(names)} never {verb}{'' if names[1:] else 's'}."
    if result.never_wins or result.never_loses or 10 * result.unanimous_pairs > result.pairs:
        yield (
            f"Unanimous pairs: {result.unanimous_pairs:,} of {result.pairs:,}. Smoothing keeps "
            "their margins finite and pulls scores towards 0. The intervals allow for that, and "
            "the standard errors do not."
        )
    if max(result.shrinkage.values()) - min(result.shrinkage.values()) > 1:
        yield (
            "Some options are too unequal for this log to measure. An interval for a large gap may "
            "be too narrow: the true gap can be larger. Compare options of closer strength."
        )


def _utility(result: Measures) -> Iterator[str]:
    if result.gradient_share is None or result.p_value is None:
        yield "There is nothing to explain: every pair is level, so the shares have no value."
        return
    if not result.independent_cycles:
        shape = "a tree" if result.components == 1 else "a forest"
        yield f"This log cannot tell: its graph is {shape}, and a tree cannot show a cycle."
        yield "The gradient share is 100% whatever the answers. Ask pairs that close a loop."
        return
    if cycle := result.majority_cycle:
        yield (
            f"No. The majorities are intransitive: {_around(cycle, ' beats ')} "
            f"({_p(cycle.p_value or 0)}, corrected for all pairs)."
        )
    elif result.p_value <= LEVEL:
        yield "Not one logistic utility: the cyclic part is larger than chance allows."
    else:
        yield "It may: the cyclic part is no larger than chance allows."
    yield (
        f"Gradient {result.gradient_share:.1%}, curl {result.curl_share:.1%}, harmonic "
        f"{result.harmonic_share:.1%}. The cyclic share is {1 - result.gradient_share:.1%}, where "
        f"chance alone gives {result.chance_share:.1%}"
        + (" to independent answers. Allowing for groups, {}." if result.clusters else " ({}).")
    ).format(_p(result.p_value))
    if result.p_value >= 0.95:
        yield (
            "A p-value at or near 1 says that nearly every simulated log was at least as cyclic as "
            "this one. It does not prove one utility: few answers or few groups give it too."
        )
    if result.p_value <= LEVEL and not result.majority_cycle:
        yield (
            "No cycle of majorities is significant, so one order may still fit. Another link, "
            "a mix of tastes, correlated answers or an order effect can each cause this."
        )
    if result.p_value > LEVEL and result.answers - result.ties < 3 * result.pairs:
        yield "With so few answers a pair the test has little power. Repeat pairs to sharpen it."
    for cycle in result.strongest_cycles:
        kind = "go round in this log" if cycle.majorities else "do not go round"
        yield (
            f"Loop {_around(cycle, ' → ')}: margins add to {cycle.circulation:.2f} "
            f"± {cycle.standard_error:.2f}; majorities {kind}."
        )
    if result.strongest_cycles:
        yield "One utility makes each such sum 0. Loops are picked for size, so they overstate."


def _around(cycle: Cycle, link: str) -> str:
    names = [*map(shown, cycle.options), shown(cycle.options[0])]
    if len(names) > 9:
        names[6:-2] = [f"({len(names) - 8:,} more)"]
    return link.join(names)


def _position(effect: OrderEffect | None, decisive: int) -> Iterator[str]:
    if effect is None:
        yield "Not checked: the log does not say which was shown first. Name it with --first."
        return
    if not effect.answers:
        yield "This log cannot tell: no answer has both a winner and a known order."
        return
    if effect.log_odds is None or effect.p_value is None:
        yield "Order and strength cannot be told apart in this log."
        yield "Strength alone could explain any advantage. Show the same pairs in both orders."
    else:
        if effect.p_value > LEVEL:
            yield "The log does not show it."
        elif effect.log_odds > 0:
            yield "Yes, it is favoured."
        else:
            yield "No: the option shown second is favoured."
        yield (
            f"Allowing for strength, being first adds {effect.log_odds:+z.3f} ± "
            f"{effect.standard_error:.3f} to the log-odds ({_p(effect.p_value)}): between equals "
            f"the first wins {(1 + math.tanh(effect.log_odds / 2)) / 2:.1%} of the time."
        )
        if not effect.pairs_in_both_orders:
            yield (
                "No pair was decided in both orders, so order and strength cannot be told apart "
                "directly: the estimate assumes one logistic utility, and a cycle could imitate it."
            )
        if effect.p_value <= LEVEL:
            yield "The scores are not adjusted for this. Balance the order within each pair."
    yield (
        f"The first ({shown(effect.column)}) won {effect.first_wins:,} of the "
        f"{counted(effect.answers, 'answer')} with a winner."
    )
    if effect.answers < decisive:
        yield f"Left out here, answers with no known order: {decisive - effect.answers:,}."


def _privacy(cost: PrivacyCost, result: Measures) -> Iterator[str]:
    one, other = map(shown, cost.worst_pair)
    yield (
        f"{cost.factor:.3g} times the answers: {cost.answers_needed:,} private ones for the "
        f"information in these {result.answers:,}."
    )
    yield (
        f"That is at this log's fitted win probabilities. The best case, even odds, is "
        f"{cost.best_case_factor:.3g} times; the most lopsided pair, {one} against {other}, needs "
        f"{cost.worst_factor:.3g} times."
    )
    ties = " A tie is priced as an answer decided by a coin." if result.ties else ""
    yield (
        f"Each answer is flipped with probability {cost.flip_probability:.3g}. The guarantee is "
        f"per answer: a person who gives n answers has only nε.{ties}"
    )
