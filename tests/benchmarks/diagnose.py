"""Speed, memory and calibration of `claims diagnose`. Exits with 1 if a target is missed.

python tests/benchmarks/diagnose.py speed | calibration | reference FOLDER

`speed` needs pandas and evalica, and a system with wait4. `reference` compares the logs in FOLDER
with its expected.json, to the digits printed there.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from decimal import Decimal
from pathlib import Path

BASELINE = """
import sys, evalica, pandas
log = pandas.read_csv(sys.argv[1])
sides = {"left": evalica.Winner.X, "right": evalica.Winner.Y, "tie": evalica.Winner.Draw}
evalica.bradley_terry(log["left"], log["right"], log["winner"].map(sides))
"""

# Written by a process of its own, because a child's peak memory starts at its parent's.
WRITER = """
import sys, numpy as np
path, shape, options, answers = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
rng = np.random.default_rng(0)
utility = rng.normal(size=options)
left = rng.integers(options, size=answers)
right = (left + rng.integers(1, options, size=answers)) % options
if shape != "random":
    left = np.arange(answers) * (2 if shape == "disjoint" else 1)
    right = left + 1
won = rng.random(answers) < 1 / (1 + np.exp(utility[right] - utility[left]))
winner = np.where(rng.random(answers) < 0.1, 2, won).tolist()
words = ["right", "left", "tie"]
with open(path, "w") as file:
    file.write("left,right,winner\\n")
    rows = zip(left.tolist(), right.tolist(), winner)
    file.writelines(f"model-{i},model-{j},{words[w]}\\n" for i, j, w in rows)
"""

DIAGNOSE = [sys.executable, "-m", "claims", "diagnose", "--json"]


def run(command, status=0):
    """Seconds and peak megabytes of one whole process."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, code, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(code)
    if child.returncode != status:
        raise SystemExit(f"{command[-1]}: exit status {child.returncode}, not {status}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def speed():
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "log.csv")

        def measure(label, log, runs=3, status=0, command=DIAGNOSE):
            if log:
                subprocess.run([sys.executable, "-c", WRITER, path, *map(str, log)], check=True)
            times, peaks = zip(*(run([*command, path], status) for _ in range(runs)), strict=True)
            print(f"{label:<50}{statistics.median(times):6.2f} s {max(peaks):6.0f} MB", flush=True)
            return statistics.median(times), max(peaks)

        small, _ = measure("100,000 answers, 200 options", ("random", 200, 10**5))
        ours, peak = measure("1,000,000 answers, 200 options", ("random", 200, 10**6), 5)
        theirs, _ = measure("  pandas and evalica", None, 5, 0, [sys.executable, "-c", BASELINE])
        large, _ = measure("10,000,000 answers, 200 options", ("random", 200, 10**7), 1)
        pairs, _ = measure("100,000 disjoint pairs", ("disjoint", 200_000, 100_000))
        measure("50,000 answers, 5,000 options", ("random", 5000, 50_000), 1)
        refusal, _ = measure("a chain of 5,001 options, refused", ("chain", 5001, 5000), 3, 2)
    print(f"{ours / theirs:.2f} times the baseline")
    scales = ours <= 10 * small and large <= 10 * ours
    return ours <= 3 * theirs and peak < 1000 and scales and pairs < 10 and refusal < ours


def calibration():
    import numpy as np

    sys.path.insert(0, str(Path(__file__).parents[1] / "solvers" / "graphs"))
    from simulated_logs import chapter_log, coverage, p_value, transitive_log

    met = True
    print("options  density  answers a pair  ties   flagged of 400")
    for options, density, answers in [
        (8, 1, 20),
        (12, 1, 2),
        (30, 0.1, 5),
        (60, 0.05, 1),
        (30, 0.15, None),
    ]:
        for ties in (0, 0.3):
            rng = np.random.default_rng(1)
            logs = (transitive_log(rng, options, density, answers, ties)[0] for _ in range(400))
            rate = np.mean([p_value(log, rng) <= 0.05 for log in logs])
            print(
                f"{options:7} {density:8} {answers or 'uneven':>15} {ties:5} {rate:10.2%}",
                flush=True,
            )
            met &= rate <= 0.07
    rng = np.random.default_rng(1)
    power = np.mean([p_value(chapter_log(rng, 0.6, 100), rng) <= 0.05 for _ in range(400)])
    print(f"Figure 43.2's cycle is found in {power:.1%} of 400 draws")
    settings = [(1, 0), (2, 0), (1, 0.3), (2, 0.3), (3, 0)]
    print(f"options  density  answers a pair  covered of 2,000 at (spread, ties) = {settings}")
    for options, density, answers in [
        (5, 1, 20),
        (8, 1, 20),
        (8, 1, 100),
        (30, 0.1, 20),
        (30, 1, 20),
    ]:
        design = 400, options, density, answers
        rates = [coverage(np.random.default_rng(1), *design, *each) for each in settings]
        print(f"{options:7} {density:8} {answers:15}", *(f"{rate:7.1%}" for rate in rates))
        met &= all(0.92 <= rate <= 0.99 for rate in rates)
    return met and power > 0.5


def reference(folder):
    expected = json.loads((folder / "expected.json").read_text(), parse_float=Decimal)
    met = True
    for name, figures in expected.items():
        found = json.loads(subprocess.check_output([*DIAGNOSE, str(folder / name)]))
        wrong = {key: found[key] for key in figures if not agrees(found[key], figures[key])}
        print(f"{name}: {len(figures) - len(wrong)} of {len(figures)} agree {wrong or ''}")
        met &= not wrong
    return met


def agrees(found, expected):
    if isinstance(expected, Decimal) and found is not None:
        return round(Decimal(found), max(6, -expected.as_tuple().exponent)) == expected
    return found == expected


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(required=True)
    parts.add_parser("speed").set_defaults(part=speed)
    parts.add_parser("calibration").set_defaults(part=calibration)
    compared = parts.add_parser("reference")
    compared.add_argument("folder", type=Path)
    compared.set_defaults(part=reference)
    arguments = vars(parser.parse_args())
    sys.exit(0 if arguments.pop("part")(**arguments) else 1)
