"""Muller plots: each family as a band inside that of the family that it came from."""

from collections import defaultdict
from typing import TYPE_CHECKING

import pandas as pd

from .past import Past

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: The band of all small families that have no large ancestor.
OTHERS = 0


def muller_bands(families: pd.DataFrame, most: int = 60) -> pd.DataFrame:
    """From `families()`: a row for each cycle, and a column for each band from the bottom up, named by its family.

    A family with daughters has two bands, with half its members each. Beyond the `most` largest, a family counts as
    its nearest large ancestor.
    """
    if families.empty:
        return pd.DataFrame()
    parents = dict(
        zip(
            families["family"],
            families["parent_family"].astype(float).fillna(OTHERS).astype(int),
            strict=True,
        )
    )
    large = set(families.groupby("family")["living"].max().nlargest(most).index)

    def shown(family: int) -> int:
        while family != OTHERS and family not in large:
            family = parents.get(family, OTHERS)
        return family

    merged = families.assign(family=families["family"].map({family: shown(family) for family in parents}))
    counts = merged.pivot_table(index="cycle", columns="family", values="living", aggfunc="sum", fill_value=0)
    daughters = defaultdict(list)
    for family in sorted(large):
        daughters[shown(parents[family])].append(family)

    def order(family: int) -> list[int]:
        inside = [band for daughter in daughters[family] for band in order(daughter)]
        return [family, *inside, family] if inside else [family]

    bands = [band for band in order(OTHERS) if band in counts.columns]
    return counts[bands] / [bands.count(band) for band in bands]


def muller(run: Past, *, species: str | None = None, most: int = 60, ax: "Axes | None" = None) -> "Axes":
    """Draws the families of a run, or of one `species`, with matplotlib."""
    from matplotlib import colormaps, pyplot

    families = run.families()
    bands = muller_bands(families if species is None else families[families["species"] == species], most)
    axes = ax or pyplot.subplots(figsize=(9, 3.5))[1]
    if not bands.empty:
        bands = bands.reindex(run.history()["cycle"], fill_value=0)
        order = [int(family) for family in bands.columns]
        inks = {family: colormaps["tab20"](at % 20) for at, family in enumerate(dict.fromkeys(order))}
        colours = [(0.6, 0.6, 0.6, 1.0) if family == OTHERS else inks[family] for family in order]
        axes.stackplot(bands.index, bands.to_numpy().T, colors=colours, linewidth=0)
    axes.set(xlabel="cycle", ylabel="organisms")
    axes.margins(x=0)
    return axes
