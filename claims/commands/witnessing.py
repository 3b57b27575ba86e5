"""Run a construction by name, on a file's tables or on generated ones, and say what it found."""

import json
import math
import random
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import msgspec

from certificates.errors import InputError
from certificates.instances.format import MOST_BYTES, Certificate, loads
from certificates.reading.source import suggestion
from claims import constructions
from claims.constructions import Defeat, Election, Labelling, Model
from solvers.constructions import bounds
from solvers.constructions.adversaries import ADVERSARIES
from solvers.constructions.routing import whole

Run = Defeat | Election | Labelling
_LABELLINGS = ("greedy_labelling", "lemma_15")
_RULES = ("borda", "range_voting", "routed_range_voting")
NAMES = (*ADVERSARIES, *_LABELLINGS, *_RULES)
_MOST_CELLS = 5_000_000


class Tables(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a construction runs on. Each reads the fields that it needs."""

    m: int | None = None
    r: int = 0
    encoders: list[list[int]] | None = None
    circuits: list[list[int]] | None = None
    values: list[list[Any]] | None = None


def read_tables(path: Path) -> Tables:
    with path.open("rb") as file:
        content = file.read(MOST_BYTES)
    try:
        return msgspec.json.decode(content, type=Tables)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        fields = ", ".join(Tables.__struct_fields__)
        raise InputError(
            f"{path}: {error}; expected a JSON object with some of {fields}"
        ) from error


def generated(name: str, N: int, m: int, r: int = 1, p: int = 1, seed: int = 0) -> Tables:
    """Encoder 0 is q mod r. The other encoders, and a voting rule's values, come from the seed."""
    for size, letter in ((N, "-N"), (m, "-m"), (r, "-r"), (p, "-p")):
        whole(size, letter, 1)
    width = m if name in _RULES else 0
    rows = min(m, math.isqrt(N) + 1) if name in ADVERSARIES else 0
    if max(N * p, N * width, r * m, rows * m) > _MOST_CELLS:
        raise InputError(f"these sizes need a table of over {_MOST_CELLS:,} entries; lower them")
    # Of a generator's methods, only random() is promised to stay the same in later Pythons.
    draw = random.Random(seed).random
    encoders = [[int(r * draw()) if e else q % r for q in range(N)] for e in range(p)]
    orders = [sorted(range(1, width + 1), key=lambda _: draw()) for _ in range(N if width else 0)]
    values = [[Fraction(1, place) for place in order] for order in orders]
    return Tables(m, r, encoders, values=values or None)


def run(name: str, tables: Tables, learner: str | None = None, k: int | None = None) -> Run:
    if name not in NAMES:
        hint = suggestion(name, NAMES) or f"; choose from {', '.join(NAMES)}"
        raise InputError(f"there is no construction {name}{hint}")
    if learner is not None and name not in ADVERSARIES:
        raise InputError(f"{name} has no learner; leave out --learner")
    if k is not None and (name in ADVERSARIES or name == "borda"):
        raise InputError(f"{name} takes no k; leave out -k")

    def needed(field: str) -> Any:
        if (value := getattr(tables, field)) is None:
            raise InputError(f'{name} needs "{field}" in the file given to --input')
        return value

    k = 2 if k is None else k
    match name:
        case "greedy_labelling":
            return constructions.greedy_labelling(needed("encoders"), k)
        case "lemma_15":
            return constructions.balanced_labelling(needed("encoders"), k)
        case "borda":
            return constructions.borda(needed("values"))
        case "range_voting":
            return constructions.range_voting(needed("values"), k)
        case "routed_range_voting":
            return constructions.routed_range_voting(needed("values"), needed("encoders"), k)
    model = Model(needed("m"), needed("encoders"), tables.r, tables.circuits)
    return constructions.adversary(name, model, learner or "borda")


def sample_certificates() -> dict[str, Certificate]:
    """The runs that are shipped, by file name. All but one are small enough to read."""
    a, b = Fraction(1, 8), Fraction(3, 4)
    shifts: list[Any] = ["1", "1/1000", "2/1000"]
    cyclic = [shifts[i:] + shifts[:i] for i in range(3)]
    runs = {
        "theorem_13_witness": run("theorem_13", generated("", 54, 4)),
        "randomized_distortion_witness": run("randomized_distortion", generated("", 6, 3, 2, 2)),
        "randomized_distortion_above_one": run("randomized_distortion", generated("", 36, 25)),
        "theorem_19_witness": run("theorem_19", generated("", 4, 3)),
        "greedy_labelling_witness": run("greedy_labelling", generated("", 12, 1, 2, 3), k=3),
        "lemma_15_witness": run("lemma_15", generated("", 40, 1, 2, 2)),
        "borda_witness": constructions.borda([[1, 0, 1 - a], [1, 0, 1 - a], [0, 1, b]]),
        "range_voting_witness": run("range_voting", generated("range_voting", 3, 4), k=1),
        "routed_range_voting_witness": constructions.routed_range_voting(
            cyclic, [[0, 0, 0], [0, 1, 2]], 2
        ),
    }
    return {name: loads(json.dumps(constructions.certificate(r))) for name, r in runs.items()}


@dataclass(frozen=True)
class Figures:
    """A run's figures: exact numbers as strings, and irrational ones as formulas."""

    name: str
    figures: dict[str, object]
    status: int = 0

    def as_json(self) -> dict[str, object]:
        return {"construction": self.name, **self.figures}


def figures(found: Run) -> dict[str, object]:
    if isinstance(found, Labelling):
        N, k, p = len(found.labels), found.k, len(found.encoders)
        r = 1 + max(map(max, found.encoders))
        D, two_sided = bounds.slack(N, r, p), found.claim == "lemma_15"
        greedy = f"3/2*({N}/{k} + {r}*log({k}) + log({p}))"
        return {
            "sizes": {"N": N, "r": r, "p": p, "k": k},
            "labels": list(found.labels),
            "sum_of_maxima": found.most,
            "promised_at_most": f"{N}/{k} + {D}" if two_sided else greedy,
            "sum_of_minima": found.least,
            "promised_at_least": f"{N}/{k} - {D}" if two_sided else None,
        }
    model = found.model
    sizes = {"N": model.N, "m": model.m, "r": model.r, "p": model.p}
    earned = {
        "comparator": str(found.best),
        "attained": str(found.attained),
        "distortion": str(found.distortion),
    }
    if isinstance(found, Defeat):
        return {"sizes": sizes | {"k": found.k}, **earned, "promised_at_least": found.bound}
    return {
        "sizes": sizes | ({"k": found.k} if found.k else {}),
        "encoder": found.encoder,
        "winners": list(found.winners),
        "most_value_queries": max(found.value_queries),
        **earned,
        "promised_at_most": found.bound,
    }
