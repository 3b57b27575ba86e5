"""Counts and times of `claims prove` beside plain z3's. Exits with 1 if a target is missed.

python tests/benchmarks/prove.py [PROBLEMS.jsonl] [--timeout S] [--no-z3]

A line has `id`, `show`, `given` and `ints`, and either `truth` or the list `expect` of acceptable
outcomes. With no file, only start-up is measured.
"""

import argparse
import json
import statistics
import sys
from collections import Counter
from pathlib import Path

from processes import CLAIMS, EASY, GIGABYTE, conclude, measured

PLAIN = [sys.executable, str(Path(__file__).with_name("plain_z3.py"))]
UNDECIDED = ("unknown", "input-error")


def start_up():
    """The median seconds of z3 and of `prove` on one easy inequality, run in turns."""
    commands = [sys.executable, "-c", EASY], [*CLAIMS, "prove", "x*x + y*y >= 2*x*y"]
    measured([*CLAIMS, "prove", "exp(x) > 2*x + 1"])  # leaves the bytecode of the other paths
    rounds = [[measured(command) for command in commands] for _ in range(12)][1:]
    if any(plain.out.strip() != "unsat" or ours.status for plain, ours in rounds):
        sys.exit("the easy inequality was not proved")
    return [statistics.median(run.seconds for run in runs) for runs in zip(*rounds, strict=True)]


def ours(problem, timeout):
    options = [f"--given={hypothesis}" for hypothesis in problem["given"]]
    options += [f"--int={name}" for name in problem["ints"]]
    command = [*CLAIMS, "prove", "--json", f"--timeout={timeout}", *options, "--", problem["show"]]
    run = measured(command, timeout + 20)
    answer = json.loads(run.out or "{}")
    return "input-error" if run.status == 2 else answer.get("verdict", "crash"), run


def plain(problem, timeout):
    run = measured([*PLAIN, json.dumps(problem), str(timeout)], timeout + 2)
    return run.out.strip() or "unknown", run


def grade(problem, verdict):
    if verdict in problem.get("expect", ["proved" if problem.get("truth") else "refuted"]):
        return "right"
    return "undecided" if verdict in UNDECIDED else "WRONG"


def summarise(name, problems, answers):
    """Print one tool's figures, and return its grades and its median time when it decides."""
    grades = Counter(grade(p, verdict) for p, (verdict, _) in zip(problems, answers, strict=True))
    times = [run.seconds for verdict, run in answers if verdict not in UNDECIDED]
    median = statistics.median(times or [float("nan")])
    verdicts = Counter(verdict for verdict, _ in answers)
    print(f"{name}: {grades['right']} of {len(problems)} right, {grades['WRONG']} wrong")
    print(f"  {', '.join(f'{count} {verdict}' for verdict, count in verdicts.most_common())}")
    print(
        f"  median when decided {median:.2f} s, longest {max(r.seconds for _, r in answers):.2f} s,"
        f" peak {max(r.megabytes for _, r in answers):.0f} MB"
    )
    return grades, median


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="?", type=Path)
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--no-z3", action="store_true", help="skip plain z3 on the problems")
    options = parser.parse_args()
    base, easy = start_up()
    print(f"an easy inequality: z3 {base:.3f} s, prove {easy:.3f} s, ratio {easy / base:.2f}")
    targets = {"an easy inequality takes at most 3 times z3's time": easy <= 3 * base}
    if options.problems is None:
        conclude(targets)
    lines = options.problems.read_text("utf-8").splitlines()
    problems = [{"given": [], "ints": [], **json.loads(line)} for line in lines if line.strip()]
    tools = {"prove": ours} if options.no_z3 else {"prove": ours, "plain z3": plain}
    answers = {name: [] for name in tools}
    beside = []
    for problem in problems:
        # A machine's speed drifts over minutes, so the yardstick is taken again at each problem.
        beside.append(measured([sys.executable, "-c", EASY]).seconds)
        cells = []
        for name, tool in tools.items():
            verdict, run = tool(problem, options.timeout)
            answers[name].append((verdict, run))
            cells.append(f"{verdict:<11} {grade(problem, verdict):<9} {run.seconds:5.2f} s")
        print(f"{problem['id'][:44]:<44} {'  | z3 '.join(cells)}", flush=True)
    (grades, median), *_ = [summarise(name, problems, answers[name]) for name in tools]
    runs = [run for _, run in answers["prove"]]
    targets["nothing is decided wrongly"] = not grades["WRONG"]
    if all("expect" in problem for problem in problems):
        targets["every trap holds"] = grades["right"] == len(problems)
    else:
        base = statistics.median(beside)
        print(f"z3's easy time beside the problems: {base:.3f} s")
        ratio = median / base
        targets[f"the median, {ratio:.2f} times z3's easy time, is at most 3 times"] = ratio <= 3
    longest = max(run.seconds for run in runs)
    targets["no call outlives its timeout by 2 s"] = longest <= options.timeout + 2
    targets["no call takes 1 GB"] = max(run.megabytes for run in runs) < GIGABYTE
    conclude(targets)


if __name__ == "__main__":
    main()
