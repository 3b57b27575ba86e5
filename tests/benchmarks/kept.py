"""What kept proofs save. Exits with 1 if a target is missed.

python tests/benchmarks/kept.py edit
python tests/benchmarks/kept.py ledger [RELEASE]

`edit` changes one step in a file of 30 claims, again and again. `ledger` times `verify all` with
and without `--fresh`. RELEASE is a checkout of the last release, whose claims are timed in both.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from processes import CLAIMS, EASY, conclude, measured

from claims.catalogue import Catalogue
from solvers.prover.deciding import decide
from solvers.prover.outcomes import Job

HEAD = "from claims.notation import Real, claim, exp, given, show\n"
POLYNOMIAL = """
@claim
def bound_{n}(x: Real, y: Real) -> None:
    given(large=x >= {n}, ordered=x <= y)
    show(y*y + y >= {n}*x + {n})
    assert x*x >= {n}*x
    assert y*y >= x*x
    assert {step}
"""
EXPONENTIAL = """
@claim
def bound_{n}(x: Real, y: Real) -> None:
    given(large=x >= {n}, ordered=x <= y)
    show(exp(y) > {n})
    assert exp(x) >= 1 + x
    assert exp(y) >= exp(x)
"""
EDITED, ROUNDS = 17, 11


def draft(step):
    """A third of the claims use the library."""
    forms = {n: POLYNOMIAL if n % 3 else EXPONENTIAL for n in range(1, 31)}
    return HEAD + "".join(
        form.format(n=n, step=step if n == EDITED else f"y >= {n}") for n, form in forms.items()
    )


def verified(*arguments, folder=None):
    run = measured([*CLAIMS, "verify", *arguments, "--json"], folder=folder)
    return run, {claim["id"]: claim["verdict"] for claim in json.loads(run.out)["claims"]}


def searched(step, folder):
    """The seconds that the step takes as a claim of its own, in a process that has started."""
    alone = POLYNOMIAL.format(n=EDITED, step=step).split("    show")[0] + f"    show({step})\n"
    (path := Path(folder, "step.py")).write_text(HEAD + alone)
    job, started = Job(Catalogue().read(path)[0], lane="proof"), time.perf_counter()
    assert decide(job).verdict == "proved"
    return time.perf_counter() - started


def edit():
    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "draft.py")
        for k in range(ROUNDS + 2):
            path.write_text(draft(step := f"x*y + {k} >= {EDITED}*x"))
            easy = measured([sys.executable, "-c", EASY])
            (run, verdicts), (again, _) = verified(str(path)), verified(str(path))
            assert list(verdicts.values()) == ["proved"] * 30
            rounds.append((easy.seconds, searched(step, folder), run.seconds, again.seconds))
        fresh, _ = verified(str(path), "--fresh")
    easy, search, edited, unchanged = map(statistics.median, zip(*rounds[2:], strict=True))
    print(f"z3's easy process {easy:.3f} s; the step's search {search:.3f} s")
    print(
        f"after the edit {edited:.3f} s, unchanged {unchanged:.3f} s, fresh {fresh.seconds:.2f} s"
    )
    ratio = (edited - search) / easy
    return {f"beyond the search, {ratio:.2f} times z3's easy process: at most 3": ratio <= 3}


def ledger(release):
    verified("ratio_floor", "--fresh")  # leaves the bytecode
    (kept, replayed), (fresh, found) = verified("all"), verified("all", "--fresh")
    for name, run in (("verify all", kept), ("verify all --fresh", fresh)):
        print(f"{name}: {run.seconds:.1f} s, peak {run.megabytes:.0f} MB")
    print(f"{len(replayed)} claims; arithmetic steps: {json.loads(kept.out)['arithmetic']}")
    for command in (["audit"], ["show", "theorem_13"]):
        print(f"{' '.join(command)}: {measured([*CLAIMS, *command]).seconds:.1f} s")
    ratio = kept.seconds / fresh.seconds
    targets = {
        "the verdicts are the same, and as expected": replayed == found and not kept.status,
        "verify all takes at most a minute": kept.seconds <= 60,
        f"replaying takes {ratio:.2f} of the search's time: at most a quarter": ratio <= 1 / 4,
    }
    if release:
        verified("ratio_floor", folder=release)
        then, released = verified("all", folder=release)
        now, _ = verified(*released, "--fresh")
        print(
            f"the release's {len(released)} claims: {then.seconds:.1f} s, now {now.seconds:.1f} s"
        )
        ratio = now.seconds / then.seconds
        targets[f"--fresh takes {ratio:.2f} times the release's time: at most 1.5"] = ratio <= 1.5
    return targets


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["edit", "ledger"])
    parser.add_argument("release", nargs="?", type=Path)
    options = parser.parse_args()
    conclude(edit() if options.part == "edit" else ledger(options.release))
