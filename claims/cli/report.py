"""`claims report`: an offline site of the ledger, or of a user's file."""

from pathlib import Path
from typing import Annotated

import typer

from claims.cli.options import AsJson, Jobs, Timeout
from claims.cli.output import emit_json, say
from claims.cli.progress import progress_bar
from claims.extras import require


def report(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")],
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE.py]", help="By default, the shipped ledger.")
    ] = None,
    jobs: Jobs = None,
    timeout: Timeout = 60,
    json: AsJson = False,
) -> None:
    """Verify, audit and drop, and write the findings as a site."""
    require("report")
    from claims.report import folder, gathering, site

    folder.require_room(out, site.FIXED_FILES)  # before the run, which can take minutes
    with progress_bar("checking") as progress:
        run = gathering.gather(file, jobs, timeout, progress)
    folder.write_folder(out, site.pages(run))
    index, counts = out / "index.html", run.verification.counts
    amiss = [r.id for r in run.verification if not r.ok or r.claim.key in run.rejections]
    if json:
        emit_json({"ok": run.status == 0, "index": str(index), "counts": counts, "amiss": amiss})
    else:
        say(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
        say(f"Not as expected: {', '.join(amiss)}" if amiss else "All as expected.")
        say(f"Open {index}")
    raise typer.Exit(run.status)
