"""`claims prove GOAL`: one statement, with no file and no hints.

It reads its own arguments: a formula may start with a minus sign, and start-up is most of the time.
"""

import re
import time

import claims
from claims.cli.output import emit_json, say
from solvers.pool.runner import Pool

CONTEXT_SETTINGS = {"ignore_unknown_options": True}

_HELP = """\
Usage: claims prove GOAL [--given H]... [--int n,m] [--nat k] [--latex] [OPTIONS]

  Prove or refute one statement, with no file and no hints.

  claims prove "log(1 + x) <= x" --given "x > -1"
  claims prove --latex '\\sqrt{ab} \\le \\frac{a+b}{2}' --given 'a, b > 0'

Options:
  --given H      A hypothesis. Repeat it for each one.
  --int n,m      Variables that are integers. The others are real.
  --nat k        Variables that are integers from 0 on.
  --random X,Y   Random variables.
  --event A,B    Events.
  --vector x,y   Vectors.
  --matrix A     Matrices.
  --latex        Read the goal and the hypotheses as LaTeX.
  --macros FILE  With --latex, take the definitions in this .tex or .sty file.
  --timeout S    Seconds for the whole command.  [default: 10]
  --json         Print one JSON object.
  --help         Show this message and exit."""
_FIELDS = {
    "--given": "given",
    "--int": "ints",
    "--nat": "nats",
    "--random": "random",
    "--event": "events",
    "--vector": "vectors",
    "--matrix": "matrices",
    "--macros": "macros",
}
_VALUED = (*_FIELDS, "--timeout")
_FLAGS = ("--latex", "--json", "--help", "-h")
_SHOWN = (
    "verdict counterexample statement example undefined contradictory method uses citations "
    "notes stuck seconds"
).split()


def _misuse(problem: str) -> ValueError:
    return claims.InputError(f"{problem} (see 'claims prove --help')")


def _parse(arguments: list[str]) -> dict[str, list[str]]:
    """The values given to each option, with the goals under the empty name."""
    found: dict[str, list[str]] = {name: [] for name in ("", *_VALUED, *_FLAGS)}
    words = iter(arguments)
    for word in words:
        name, joined, value = word.partition("=")
        if word == "--":
            found[""] += words
        elif word in _FLAGS:
            found[word].append(word)
        elif name in _VALUED:
            value = value if joined else next(words, name)
            if value in _VALUED or value in ("--latex", "--json", "--help"):
                raise _misuse(f"{name} needs a value")
            found[name].append(value)
        elif re.fullmatch(r"--[a-z][-a-z]+(=.*)?|-[a-zA-Z]", word):
            from certificates.reading.source import suggestion

            raise _misuse(f"no such option: {name}{suggestion(name, _VALUED + _FLAGS)}")
        else:
            found[""].append(word)
    return found


def prove(arguments: list[str]) -> int:
    """Prove or refute one statement, with no file and no hints."""
    started = time.monotonic()
    found = _parse(arguments)
    if found["--help"] or found["-h"]:
        say(_HELP)
        return 0
    if len(found[""]) != 1:
        raise _misuse('give one goal, in quotes, as in: claims prove "x**2 >= 0"')
    try:
        timeout = float((found["--timeout"] or ["10"])[-1])
    except ValueError:
        raise _misuse(f"--timeout takes seconds, not {found['--timeout'][-1]}") from None
    with Pool(2) as pool:
        pool.warm()  # the worker imports z3 while this process imports the reader
        from claims.commands import proving
        from claims.terminal.wording import account

        fields = {field: found[option] for option, field in _FIELDS.items()}
        typed = proving.Typed(found[""][0], latex=bool(found["--latex"]), **fields)
        result = proving.prove(typed, timeout, pool, started)
    if found["--json"]:
        whole = result.as_json()
        emit_json(
            {**{key: whole[key] for key in _SHOWN}, "repair": result.repair, "read": result.read}
        )
    else:
        say(account(result))
    return result.status
