"""docs/trust.md lists every trusted file, rule and axiom, and no other."""

import re
from pathlib import Path

from certificates.kernel.rules import RULES
from certificates.language.operators import AXIOMS

ROOT = Path(__file__).parent.parent


def table(head):
    page = (ROOT / "docs" / "trust.md").read_text(encoding="utf-8")
    rows = re.search(rf"^\| {head} \|.*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)[1].splitlines()
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in rows]


def test_the_files_listed_are_those_of_the_trusted_package():
    listed = {
        f"{folder}{name}.py" for folder, _, names in table("Folder") for name in names.split()
    }
    files = (ROOT / "certificates").rglob("*.py")
    assert listed == {p.relative_to(ROOT).as_posix() for p in files if p.stem != "__init__"}


def test_the_rules_listed_are_the_kernels():
    assert sorted(row[0] for row in table("Rule")) == sorted(RULES)


def test_the_axioms_listed_are_the_kernels():
    assert table("Name") == [[name, premise, then] for name, (_, premise, then) in AXIOMS.items()]
