"""What `lemmas` found, in words."""

import itertools
from collections.abc import Iterator

from claims.commands.looking_up import Entry, Lookup
from claims.terminal.wording import counted, indented, wrapped


def _call(entry: Entry) -> str:
    return f"{entry.id}({', '.join(entry.parameters)})"


def _in_full(entry: Entry) -> Iterator[str]:
    lines = [
        entry.doc,
        *(f"given  {name}: {formula}" for name, formula in entry.given.items()),
        *(f"show   {formula}" for formula in entry.show),
        f"from {entry.module} import {entry.id}",
    ]
    yield _call(entry) + ("    used unasked" if entry.automatic else "")
    for line in indented(filter(None, lines)):
        yield from wrapped(line, hang=7)


def lookup_text(lookup: Lookup) -> str:
    if not lookup.lemmas:
        return f"No lemma matches {lookup.query}. `claims lemmas` lists them all."
    if lookup.query:
        blocks = ["\n".join(_in_full(entry)) for entry in lookup.lemmas]
    else:
        blocks = [
            "\n".join([module, *(row for e in group for row in wrapped(f"  {_call(e)}: {e.doc}"))])
            for module, group in itertools.groupby(lookup.lemmas, lambda entry: entry.module)
        ]
    return "\n\n".join([*blocks, counted(len(lookup.lemmas), "lemma")])
