"""`claims verify` as an author runs it after each edit, without typer, which is slow to start."""

from claims.cli.output import emit_json, say
from claims.cli.progress import progress_bar
from solvers.pool.runner import Pool


def is_plain(arguments: list[str]) -> bool:
    """Whether they are targets, with no option but --json."""
    targets = [word for word in arguments if word != "--json"]
    return bool(targets) and not any(word.startswith("-") for word in targets)


def verify(arguments: list[str]) -> int:
    with Pool() as pool:
        pool.warm()  # the worker imports z3 while this process reads the claims
        from claims.commands import verifying
        from claims.terminal.tabulating import verification_text

        targets = [word for word in arguments if word != "--json"]
        with progress_bar("verifying") as progress:
            found = verifying.verify(targets, progress=progress, pool=pool)
    emit_json(found.as_json()) if "--json" in arguments else say(verification_text(found))
    return found.status
