"""The steps of a written proof, and the lemmas that they call."""

from collections.abc import Iterable, Iterator

from certificates.language.proofs import Cases, ForEach, Induction, Lemma, Proving, Step, Use


def steps_in(proof: Iterable[Step]) -> Iterator[Step]:
    """Every step, those inside blocks too."""
    for step in proof:
        yield step
        match step:
            case ForEach(body=body) | Induction(body=body) | Proving(body=body):
                yield from steps_in(body)
            case Cases(then=then, otherwise=otherwise):
                yield from steps_in((*then, *otherwise))


def lemmas_called(proof: Iterable[Step]) -> list[Lemma]:
    uses = (step.lemma for step in steps_in(proof) if isinstance(step, Use))
    return [lemma for lemma in uses if isinstance(lemma, Lemma)]
