"""The MODES measures of open-ended evolution (Dolson, Vostinar, Wiser and Ofria 2019)."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from ._values import whole
from .past import Past

#: The meaningful sites of one organism. Two with the same sites are the same component.
Sites: TypeAlias = Callable[[Mapping[Hashable, Any]], Collection[Hashable]]

#: A link with less weight than this seldom decides anything.
WEAK = 0.5


def brain_sites(organism: Mapping[Hashable, Any]) -> tuple[Hashable, ...]:
    """The nodes of a tree, or the strong links of a net with their signs. Traits drift in every birth, so none counts."""
    if organism["tree"]:
        return tuple(node.strip() for node in re.split(r"[()/]", organism["tree"]) if node.strip())
    links = (link.rsplit(" ", 1) for link in organism["net"].split("; ") if link)
    return tuple((ends, float(weight) > 0) for ends, weight in links if abs(float(weight)) >= WEAK)


def modes(
    run: Past, every: int, persistence: int, *, species: str | None = None, sites: Sites = brain_sites
) -> pd.DataFrame:
    """`change`, `novelty`, `complexity` and `ecology` at `every` so many cycles.

    Only those count whose line, by first parents, is still alive `persistence` cycles later. `sites` is given a row
    of `organisms()`.
    """
    every, persistence = whole("every", every, 1), whole("persistence", persistence)
    lives, last = run.phylogeny(), int(run.history()["cycle"].iloc[-1])
    cycles, samples = range(0, last - persistence + 1, every), []
    for cycle in cycles:
        kept = set(persistent(lives, cycle, persistence).tolist())
        living = run._table("organisms", cycle).to_dict("records")
        samples.append(
            [tuple(sites(one)) for one in living if one["id"] in kept and species in (None, one["species"])]
        )
    return measures(samples).assign(cycle=list(cycles)).set_index("cycle").reset_index()


def persistent(lives: pd.DataFrame, cycle: int, persistence: int) -> npt.NDArray[np.int64]:
    """The ids of those alive at `cycle` from whom the living of `persistence` cycles later come."""
    # Ids run from 1, so row 0 stands for the parent of a founder.
    parents = np.append(0, lives["ancestor_list"].str.extract(r"(\d+)")[0].fillna("0").astype(np.int64))
    born, later = np.append(0, lives["origin_time"]), cycle + persistence
    line = lives["id"][(lives["origin_time"] <= later) & (lives["destruction_time"] > later)].to_numpy(
        np.int64
    )
    while (is_young := born[line] > cycle).any():
        line = np.unique(np.where(is_young, parents[line], line))
    return line[line > 0]


def measures(samples: Iterable[Iterable[tuple[Hashable, ...]]]) -> pd.DataFrame:
    """Of each sample of components, in order. `ecology` is the Shannon entropy of their numbers, in bits."""
    before: set[tuple[Hashable, ...]] = set()
    ever, rows = set(before), []
    for sample in samples:
        counts = Counter(sample)
        now, total = set(counts), counts.total()
        entropy = sum(count / total * math.log2(total / count) for count in counts.values())
        rows.append(
            (total, len(now - before), len(now - ever), max(map(len, now), default=0), float(entropy))
        )
        before, ever = now, ever | now
    return pd.DataFrame(rows, columns=["persistent", "change", "novelty", "complexity", "ecology"])
