"""Each module of the three packages has a name of its own. Claims files are not modules."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = "claims", "solvers", "certificates"


def test_no_two_modules_share_a_name():
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("[!_]*.py"))
    names = Counter(
        p.name for p in paths if not {"ledger", "library"} & {*p.relative_to(ROOT).parts}
    )
    assert [name for name, count in names.items() if count > 1] == []
