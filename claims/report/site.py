"""The pages of a report, from one run."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from importlib.metadata import version
from itertools import count
from typing import TypeVar

from certificates.instances.format import dumps
from certificates.language import limits
from certificates.language.proofs import STANDINGS
from certificates.language.statements import Definition, definitions_in, records_in
from certificates.language.terms import subterms
from claims.commands.auditing import Limit, is_error
from claims.commands.distributions import readable
from claims.commands.dropping import Drops
from claims.commands.overview import GROUPS
from claims.commands.results import Result
from claims.commands.showing import Grounding
from claims.outputs import file_stem
from claims.report import typesetting
from claims.report.dependencies import Dependencies, dependencies, is_library
from claims.report.figures import Figure, ledger_figures
from claims.report.gathering import File, Run
from claims.report.mathml import linked
from claims.report.pages import render
from claims.terminal.groundings import solver_text
from claims.terminal.wording import counted, marked
from claims.works import WORKS, parts_named

_Named = TypeVar("_Named")

VERDICTS = {
    "proved": ("✓", "The kernel accepts it for all values, and it rests on nothing cited."),
    "conditional": ("◐", "Proved from cited results, which are not checked here."),
    "refuted": ("✗", "A counterexample passed exact evaluation, or the kernel proves it false."),
    "tested": ("◇", "It holds on stated finite instances. No proof may use it."),
    "cited": ("§", "Taken from the literature, and not checked here."),
    "unknown": ("?", "Neither proved nor refuted within the budget."),
    "ill-defined": ("!", "Under its hypotheses some term has no value."),
    "vacuous": ("∅", "Its hypotheses contradict each other."),
}
"""A sign for each, so that none is shown by colour alone, and its meaning."""

_ASSETS = ("style.css", "site.css", "site.js")
FIXED_FILES = (*_ASSETS, "index.html", "audit.html", "claims.html", "graph.html")
"""Every report has these, whatever it finds."""

_MENTION = re.compile(r"`([^`]+)`|\b(\w+_\w+)\b")


def _slugs(names: Iterable[tuple[_Named, str]]) -> dict[_Named, str]:
    """Names for files and anchors that are distinct, and allowed, on every file system."""
    slugs, taken = {}, set[str]()
    for named, name in names:
        plain = file_stem(re.sub(r"\W", "-", name, flags=re.ASCII)[:80])
        choices = (f"{plain}-{n}" if n > 1 else plain for n in count(1))
        slugs[named] = next(choice for choice in choices if choice.lower() not in taken)
        taken.add(slugs[named].lower())
    return slugs


@dataclass(frozen=True, eq=False)
class Site:
    """What the templates ask of a run."""

    run: Run

    @cached_property
    def graph(self) -> Dependencies:
        return dependencies(self.run.files)

    @cached_property
    def results(self) -> dict[str, Result]:
        """By key, with those that the report is about first."""
        found = (*self.run.verification.claims, *self.run.verification.lemmas)
        return {result.claim.key: result for result in found}

    @cached_property
    def by_id(self) -> dict[str, Result]:
        return {result.id: result for result in reversed(self.results.values())}

    @cached_property
    def home(self) -> dict[Result, File]:
        return {result: file for file in self.run.files for result in file.results}

    @cached_property
    def definitions(self) -> dict[Definition, File]:
        """Those of the report's own files, and those that its statements use."""
        stated = [r.claim.statement for r in self.results.values() if r.claim.statement]
        used = set(definitions_in(*(term for statement in stated for term in statement.terms)))
        return {
            definition: file
            for file in self.run.files
            for definition in file.definitions
            if not self.run.subject or not file.is_shipped or definition in used
        }

    @cached_property
    def slug(self) -> dict[object, str]:
        return {
            **_slugs((result, result.id) for result in self.results.values()),
            **_slugs((definition, definition.name) for definition in self.definitions),
            **_slugs((file, file.name.removesuffix(".py")) for file in self.run.files),
        }

    @cached_property
    def figures(self) -> list[Figure]:
        if self.run.subject:
            return []
        claims = {name: result.claim for name, result in self.by_id.items()}
        return ledger_figures(claims, {d.name: d for d in self.definitions})

    @cached_property
    def errors(self) -> list[Result]:
        """What an author said, and this run showed to fail."""
        return list(filter(is_error, self.audited))

    @cached_property
    def audited(self) -> dict[Result, list[Result]]:
        """Each claim that is corrected or marked as an error, with its corrections."""
        return {r: [c.corrected for c in mends] for r, mends in self.run.audit.by_claim.items()}

    @property
    def surprises(self) -> list[Result]:
        """The claims that were expected to hold, and fail."""
        amiss = (r for r in self.run.verification if not r.ok and r not in self.audited)
        return [result for result in amiss if result.verdict in ("refuted", "ill-defined")]

    def reasons(self, result: Result) -> list[Result]:
        """The lemmas of a refutation's proof. They give the figures that evaluation cannot."""
        used = self.graph.uses.get(result, ()) if result.claim.kind == "refuted" else ()
        return [lemma for lemma in used if not is_library(self.home[lemma])]

    @cached_property
    def limits(self) -> dict[str, list[Limit]]:
        """Those that this run bore out, by the source of what is limited."""
        found: dict[str, list[Limit]] = {}
        for limit in (limit for limit in self.run.audit.limits if limit.shown_by.ok):
            limited = limit.of or limit.shown_by.claim
            place = limited.source.removeprefix("ours, on ") or limited.id
            found.setdefault(place, []).append(limit)
        order = {part: i for i, part in enumerate(self.subjects)}
        return dict(sorted(found.items(), key=lambda group: order.get(group[0], len(order))))

    @cached_property
    def subjects(self) -> dict[str, str]:
        """What each part of the two works is about. A user's sources are not those works."""
        works = () if self.run.subject else WORKS
        return {f"{w.name}, {part}": subject for w in works for part, subject in w.parts.items()}

    @property
    def hypotheses(self) -> dict[str, int]:
        return Drops(tuple(self.run.drops.values())).counts

    @property
    def in_source_order(self) -> list[Result]:
        order = {part: i for i, part in enumerate(self.coverage)}

        def place(result: Result) -> tuple[bool, int]:
            first = min((order[part] for part in self.parts(result.source)), default=len(order))
            return not result.source, first

        return sorted(self.run.verification.claims, key=place)

    def origin(self, result: Result) -> str:
        """The work that a claim is from: its source, up to the first comma."""
        if is_library(self.home[result]):
            return "library"
        return result.source.partition(",")[0] or "no source"

    def parts(self, source: str) -> list[str]:
        if self.run.subject:
            return [source] if source else []
        return [f"{work}, {part}" for work, part in parts_named(source)]

    @cached_property
    def coverage(self) -> dict[str, tuple[list[Result], list[Definition]]]:
        """The claims and definitions of each part of the two works, or of each source of a file."""
        found: dict[str, tuple[list[Result], list[Definition]]] = {
            p: ([], []) for p in self.subjects
        }
        for result in self.run.verification.claims:
            for part in self.parts(result.source):
                found.setdefault(part, ([], []))[0].append(result)
        for definition, file in self.definitions.items():
            if not (self.run.subject and file.is_shipped):
                for part in self.parts(definition.source):
                    found.setdefault(part, ([], []))[1].append(definition)
        return found

    def spans(self, prose: str) -> Iterator[tuple[str, str, Result | None]]:
        """Plain text, then a name that it mentions, and the claim of that name if there is one."""
        pieces = _MENTION.split(prose)
        for text, quoted, bare in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            if quoted or bare in self.by_id:
                yield text, quoted or bare, self.by_id.get(quoted or bare)
            else:
                yield text + bare, "", None
        yield pieces[-1], "", None


def _claim_page(site: Site, result: Result, context: Mapping[str, object]) -> str:
    terms = result.claim.statement.terms if result.claim.statement else ()
    used = definitions_in(*terms)
    called = {term.data for term in subterms(*terms) if term.op == "call"}
    page = render(
        "claim.html",
        **context,
        root="../",
        current="",
        result=result,
        direct=[d for d in used if d in called],
        deeper=[*records_in(*terms), *(d for d in used if d not in called)],
        grounding=Grounding(result, tuple(site.graph.below(result))),
    )
    elsewhere = _definition_links(site, site.definitions, "../definitions.html#")
    return linked(page, elsewhere | _definition_links(site, used, "#"))


def _definition_links(site: Site, definitions: Collection[Definition], page: str) -> dict[str, str]:
    """A name that two files define is left unlinked, since either could be meant."""
    names = Counter(definition.name for definition in definitions)
    return {d.name: page + site.slug[d] for d in definitions if names[d.name] == 1}


def pages(run: Run) -> dict[str, str]:
    """The text of each file, by its place in the folder."""
    limits.make_room()
    site = Site(run)
    tabs = {"index": "Summary", "audit": "Audit", "claims": "Claims", "graph": "Graph"}
    tabs |= {"coverage": "Coverage"} if site.coverage else {}
    tabs |= {"definitions": "Definitions"} if site.definitions else {}
    tabs |= {"figures": "Figures"} if site.figures else {}
    context: dict[str, object] = {
        "site": site,
        "run": run,
        "tabs": tabs,
        "typeset": typesetting,
        "verdicts": VERDICTS,
        "standings": STANDINGS,
        "works": WORKS,
        "groups": GROUPS,
        "marked": marked,
        "counted": counted,
        "solver_text": solver_text,
        "readable": readable,
        "written": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        "z3": version("z3-solver"),
    }
    files = {name: render(name) for name in _ASSETS}
    for tab in tabs:
        files[f"{tab}.html"] = render(f"{tab}.html", **context, root="", current=tab)
    for name, page in {"definitions.html": "#", "audit.html": "definitions.html#"}.items():
        if name in files:
            files[name] = linked(files[name], _definition_links(site, site.definitions, page))
    for key, result in site.results.items():
        files[f"claims/{site.slug[result]}.html"] = _claim_page(site, result, context)
        if key in run.certificates:
            files[f"certificates/{site.slug[result]}.json"] = dumps(run.certificates[key])
        if (proof := result.outcome.certificate) and (
            result.has_kernel_proof or result.verdict == "cited"
        ):
            files[f"proofs/{site.slug[result]}.proof.json"] = proof.decode()
    return files
