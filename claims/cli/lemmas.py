"""`claims lemmas [WORD or FORMULA]`: find a lemma to call in a proof."""

from typing import Annotated

import typer

from claims.cli.options import AsJson, conclude

CONTEXT_SETTINGS = {"ignore_unknown_options": True}  # a formula may begin with a minus sign


def lemmas(
    query: Annotated[list[str] | None, typer.Argument(metavar="[WORD or FORMULA]")] = None,
    ints: Annotated[
        list[str] | None, typer.Option("--int", metavar="N", help="A formula's integer variable.")
    ] = None,
    json: AsJson = False,
) -> None:
    """List the library's lemmas, or find those that match some words or resemble a formula."""
    from claims.commands.looking_up import look_up
    from claims.terminal.found_lemmas import lookup_text

    for unknown in (word for word in query or () if word.startswith("--")):
        raise typer.BadParameter(f"no such option: {unknown}")
    conclude(look_up(" ".join(query or ()), ints or ()), json, lookup_text)
