"""Which of two samples of genomes leaves more descendants."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ._native import Error
from ._values import PathLike, whole
from .genome import Genome
from .world import World, _several


def compete(
    first: Genome | Iterable[Genome],
    second: Genome | Iterable[Genome],
    config: PathLike,
    *,
    settings: Mapping[str, Any] | None = None,
    species: str | None = None,
    count: int = 50,
    cycles: int = 1000,
    seeds: Iterable[int] = range(1, 11),
) -> pd.DataFrame:
    """For each seed: how many of each are alive after `cycles`, and the `share` of the first, which is 0.5 in a draw.

    `count` of each take the place of the random founders of their species. Nothing mutates, unless `settings` give a
    `mutation_scale`.
    """
    samples = {"first": _several(first), "second": _several(second)}
    if not all(samples.values()):
        raise Error("each side needs a genome")
    kinds = {genome.kind for sample in samples.values() for genome in sample}
    sections = kinds if species is None or species in kinds else {f"species.{species}"}
    rules = {"mutation_scale": 0, **{f"{section}.founders": 0 for section in sections}, **(settings or {})}
    rows = []
    for seed in seeds:
        world, draws = World(config, seed, rules), np.random.default_rng(seed)
        picks = [
            (strain, sample[at])
            for strain, sample in samples.items()
            for at in itertools.islice(
                itertools.cycle(draws.permutation(len(sample))), whole("count", count, 1, 2000)
            )
        ]
        # Whoever is placed first has the pick of the ground.
        for at in draws.permutation(len(picks)):
            world.place(picks[at][1], strain=picks[at][0], species=species)
        world.step(cycles)
        rows.append({"seed": seed, **{strain: world.strains.get(strain, 0) for strain in samples}})
    table = pd.DataFrame(rows, columns=["seed", *samples])
    return table.assign(share=table["first"] / (table["first"] + table["second"]))
