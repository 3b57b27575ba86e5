"""How many lines the ledger's written proofs take, here and in another checkout.

python tests/benchmarks/proof_lines.py OTHER_CHECKOUT

Only the claims that have a written proof there are compared. A proof is all that follows the
statement and its examples, without blank lines and comments.
"""

import argparse
import ast
from collections import Counter
from pathlib import Path

STATING = {"given", "show", "example", "counterexample", "trigger"}


def called(node):
    match node:
        case ast.Expr(ast.Call(ast.Name(name))):
            return name
    return None


def proofs(checkout):
    """For each claim's id, the lines of its proof and the lemmas that it calls."""
    found = {}
    for path in sorted(Path(checkout, "claims", "ledger").rglob("*.py")):
        source = path.read_text("utf-8")
        for claim in (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)):
            ends = [node.end_lineno for node in claim.body if called(node) in STATING]
            if ends:
                lines = [line.strip() for line in source.splitlines()[ends[-1] : claim.end_lineno]]
                calls = Counter(filter(None, map(called, ast.walk(claim))))
                found[claim.name] = sum(line[:1] not in ("", "#") for line in lines), calls
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    there, here = proofs(parser.parse_args().other), proofs(Path(__file__).parents[2])
    ids = [name for name, (lines, _) in there.items() if lines]
    if not ids:
        parser.error("that checkout has no written proof in claims/ledger")
    before, after = (sum(side[name][0] for name in ids) for side in (there, here))
    print(f"{len(ids)} proofs: {before} lines there, {after} here ({after / before - 1:+.1%})")
    old, new = (sum((side[name][1] for name in ids), Counter()) for side in (there, here))
    for lemma, count in old.most_common():
        if lemma not in STATING and count >= 10:
            print(f"  calls of {lemma}: {count} there, {new[lemma]} here")


if __name__ == "__main__":
    main()
