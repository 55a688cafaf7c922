"""Which genes matter, found by taking each away."""

from collections.abc import Callable, Iterable, Iterator

import pandas as pd

from .genome import Genome
from .world import _several


def knockouts(
    line: Genome | Iterable[Genome],
    measure: Callable[[Genome], float],
    *,
    every: int = 1,
    traits: bool = True,
) -> pd.DataFrame:
    """For `every` so many genomes of a `line` of descent, and the last: how `measure` changes without each gene.

    A link of a net is cut, and a condition of a tree is taken to be false. With `traits`, each trait and the body
    are put back as the first of the line had them. A gene that helps has a negative `effect`.
    """
    genomes, rows = _several(line), []
    for generation, genome in enumerate(genomes):
        if generation % every == 0 or generation == len(genomes) - 1:
            intact = measure(genome)
            for gene, lacking in [*_of_brain(genome), *(_reverted(genome, genomes[0]) if traits else [])]:
                without = measure(lacking)
                rows.append((generation, gene, intact, without, without - intact))
    return pd.DataFrame(rows, columns=["generation", "gene", "intact", "without", "effect"])


def _of_brain(genome: Genome) -> Iterator[tuple[str, Genome]]:
    links = genome.net or []
    for at, (start, end, _) in enumerate(links):
        yield f"{start} > {end}", genome.replace(net=links[:at] + links[at + 1 :])
    for node in dict.fromkeys(genome.to_dict().get("tree", [])):
        if node.startswith("If "):
            yield node, genome.blinded(node)


def _reverted(genome: Genome, ancestor: Genome) -> Iterator[tuple[str, Genome]]:
    own = {**genome.traits, "body": genome.to_dict().get("body")}
    for gene, old in {**ancestor.traits, "body": ancestor.to_dict().get("body")}.items():
        if own[gene] != old:
            yield gene, genome.replace(**{gene: old})
