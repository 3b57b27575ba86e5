"""What `drop` found, in words."""

from collections.abc import Iterator

from claims.commands.dropping import Drop, Dropped, Drops
from claims.commands.results import words
from claims.terminal.wording import assumed_finite, grounds, indented


@words.register
def drop_text(drop: Drop) -> str:
    original = drop.original
    lines = [f"{drop.id}: {original.verdict}" if original.ok else str(original)]
    for names in dict.fromkeys(dropped.together for dropped in drop.hypotheses):
        group = [drop[name] for name in names]
        stated = "; ".join(f"{dropped.name}: {dropped.statement}" for dropped in group)
        lines.append(f"  {group[0].verdict:<10} {stated}")
        lines += indented(_explanation(group[0]), 15)
    lines += [] if drop.hypotheses else ["  It has no hypotheses."]
    return "\n".join([*lines, *indented(assumed_finite(original.claim.statement))])


def _explanation(dropped: Dropped) -> Iterator[str]:
    them = "it" if len(dropped.together) == 1 else "them"
    if dropped.verdict == "redundant":
        cited = ", ".join(dropped.without.citations)
        yield f"proved without {them}" + (f", from the cited {cited}" if cited else "")
        return
    if dropped.verdict == "needed" and len(dropped.together) > 1:
        yield "at least one of them, since without them all:"
    if dropped.without.claim.drops:
        yield f"without {them} the statement is {dropped.without.id}: {dropped.without.verdict}"
    yield from grounds(dropped.without)
    if dropped.verdict == "unknown" and not dropped.without.notes:
        yield f"neither a proof nor a counterexample was found without {them}"


@words.register
def drops_text(drops: Drops) -> str:
    tally = ", ".join(f"{count} {need}" for need, count in drops.counts.items())
    return "\n\n".join([*map(str, drops.claims), f"Hypotheses: {tally}"])
