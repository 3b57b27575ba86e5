"""A scan's links as a claims file, for `drop`, `certify` and written proofs."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path, PurePosixPath

from certificates.errors import InputError
from certificates.printing.printer import statement_source
from certificates.reading.documents.strictly import strictly
from certificates.reading.scope import NOTATION
from claims.commands.scans import Scan, ScannedLink
from solvers.scanning.plans import statement_of

_HEAD = '''"""The links of a paper. Each opaque term and each inner product is a variable."""

from collections.abc import Callable

from claims.notation import {}
'''


def _claim(name: str, found: ScannedLink) -> str:
    """The paper's text goes only into string literals, so none of it is read as code."""
    claim = statement_of(found.link, replace(found.plan, edit=None))
    strict = strictly(found.link, found.plan.premises) if found.plan.other == "strict" else None
    head, _, body = statement_source(name, (strict or claim).statement).partition("\n")
    words = f"{found.finding}: {found.latex}"
    words += f"; it follows as {found.repair}" if found.repair else ""
    legend = [
        f"    # {new.name}: {old.name!r}"
        for old, new in claim.names.items()
        if not strict and not old.name.isidentifier()
    ]
    source = f"{found.file}:{found.line}"
    return "\n".join([f"@claim(source={source!r})", head, f"    {words!r}", *legend, body])


def check_target(path: Path) -> None:
    """Refuse to replace a file that no scan wrote."""
    if path.suffix != ".py":
        raise InputError(f"{path}: the name of a claims file ends in .py")
    if (
        path.is_file()
        and path.stat().st_size
        and not path.read_bytes().startswith(_HEAD[:25].encode())
    ):
        raise InputError(f"{path} exists and is not from a scan; delete it, or name another file")


def claims_file(scan: Scan) -> str:
    """A claim for each link that was read and is no definition, under what its finding assumes."""
    names, claims = Counter[str](), list[str]()
    for found in scan.links:
        if found.read and found.finding != "definition":
            stem = re.sub(r"[^a-z0-9]+", "_", PurePosixPath(found.file).stem.lower()).strip("_")
            name = f"{stem if stem[:1].isalpha() else 'link'}_{found.line}"
            names[name] += 1
            claims.append(_claim(name + f"_no_{names[name]}" * (names[name] > 1), found))
    code = "\n".join(re.findall(r"^(?:def|    given|    show).*", "\n".join(claims), re.MULTILINE))
    used = set(re.findall(r"\w+", code)) & set(NOTATION)
    imported = ", ".join(sorted({"claim", *used}))
    return "\n\n".join([_HEAD.format(imported), *(claim + "\n" for claim in claims)])
