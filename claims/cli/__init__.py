"""The command line: finds the command, and turns every failure into a message and a status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import claims
from claims.cli.output import SPELT_OUT, complain, emit_json

# Each module defines a typer command of the same name, which sets a status other than 0 by raising
# typer.Exit. It may also define CONTEXT_SETTINGS. Only the module of the command being run is
# imported, because start-up is most of the time that a small proof takes.
_COMMANDS = {
    "scan": "claims.cli.scan",
    "verify": "claims.cli.verify",
    "audit": "claims.cli.audit",
    "drop": "claims.cli.drop",
    "show": "claims.cli.show",
    "prove": "claims.cli.prove",
    "lemmas": "claims.cli.lemmas",
    "certify": "claims.cli.certify",
    "check": "claims.cli.check",
    "witness": "claims.cli.witness",
    "diagnose": "claims.cli.diagnose",
    "report": "claims.cli.report",
}

_YOUNG_OBJECTS = 100_000
"""Between two collections. Terms are never freed, so looking more often only costs time."""
_BAD_INPUT = 2
_UNDECIDED = 3
_INTERRUPTED = 130
_CLOSED_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the program and exit with its status."""
    gc.set_threshold(_YOUNG_OBJECTS)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, as by >&-: only the status is wanted
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", encoding="utf-8"))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors=SPELT_OUT)
    try:
        status = _status(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError as error:
        # Python flushes once more at exit, and would report the same failure there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = _CLOSED_PIPE
        if not isinstance(error, BrokenPipeError):
            complain(f"cannot write the output: {error.strerror}")
            status = _BAD_INPUT
    if arguments is None:
        gc.freeze()  # else Python goes through every term once more as it ends
    sys.exit(status)


def _status(arguments: list[str]) -> int:
    try:
        if arguments[:1] == ["prove"]:
            # Importing typer takes longer than an easy proof, so `prove` reads its own arguments.
            return int(import_module(_COMMANDS["prove"]).prove(arguments[1:]))
        if arguments[:1] == ["verify"]:
            from claims.cli import plain_verify

            if plain_verify.is_plain(arguments[1:]):
                return plain_verify.verify(arguments[1:])
        return _run(arguments or ["--help"])
    except KeyboardInterrupt:
        return _INTERRUPTED
    except SystemExit:
        # typer leaves this way when the pipe closes, with a status that would mean "refuted".
        return _CLOSED_PIPE
    except claims.InputError as error:
        status, message = _BAD_INPUT, str(error)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        status, message = _BAD_INPUT, f"{place}{error.strerror or error}"
    except Exception as error:
        if isinstance(error.__context__, KeyboardInterrupt):
            return _INTERRUPTED
        status, message = _UNDECIDED, f"internal error, nothing was decided: {error!r}"
    if "--json" in arguments:
        emit_json({"error": message})
    else:
        complain(message)
    return status


def _run(arguments: list[str]) -> int:
    import typer

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.callback()(_program)
    for name in arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS:
        module = import_module(_COMMANDS[name])
        settings = getattr(module, "CONTEXT_SETTINGS", None)
        app.command(name, context_settings=settings)(getattr(module, name))
    try:
        status = typer.main.get_command(app).main(arguments, "claims", standalone_mode=False)
    except typer.Abort:
        return _INTERRUPTED
    except typer.TyperException as error:
        command = f"claims {arguments[0]}" if arguments[0] in _COMMANDS else "claims"
        raise claims.InputError(f"{error.format_message()} (see '{command} --help')") from error
    return status if isinstance(status, int) else 0


def _program() -> None:
    """Prove, refute and audit the claims of theory papers.

    Exit status: 0 all as expected, 1 something is wrong, 2 bad input, 3 something is unknown.
    """
