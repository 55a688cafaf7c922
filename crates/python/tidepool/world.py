"""One world, and the edits that it takes."""

import json
import secrets
from collections.abc import Iterable, Mapping
from typing import Any, Self, SupportsIndex, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from . import _native
from ._native import Error
from ._nets import NetArray
from ._values import PathLike, free, to_json, warn, whole
from .genome import Genome
from .past import Past

#: One id, several, or rows of `World.organisms()`.
Organisms: TypeAlias = SupportsIndex | Iterable[SupportsIndex] | pd.DataFrame


class World(Past):
    """A living world, which records its whole past in memory.

    An edit takes effect at the start of the next cycle. A call that raises leaves the world as it was.
    """

    _core: _native.World

    def __init__(
        self,
        config: PathLike = _native.PRESETS[0],
        seed: int | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        """From a preset or a settings file, with `settings` on top. With no `seed`, one is drawn."""
        chosen = None if seed is None else whole("seed", seed)
        self._core = _native.World(config, chosen, secrets.randbits(32), to_json(settings or {}))

    @classmethod
    def _of(cls, native: _native.World) -> Self:
        world = cls.__new__(cls)
        world._core = native
        return world

    def step(self, cycles: int = 1) -> None:
        """Runs on, even in an empty world. Other threads go on meanwhile, and Ctrl-C stops it between cycles."""
        if shortfalls := self._core.step(whole("cycles", cycles)):
            warn(shortfalls)

    def _summary(self, key: str) -> Any:
        return json.loads(self._core.summary())[key]

    @property
    def cycle(self) -> int:
        """How many steps it has taken."""
        return self._core.cycle()

    @property
    def hash(self) -> str:
        """Equal for equal worlds, on every machine."""
        return self._core.hash()

    @property
    def seed(self) -> int:
        """The seed that it was made from."""
        return int(self._summary("seed"))

    @property
    def population(self) -> dict[str, int]:
        """How many of each kind are alive."""
        return dict(self._summary("population"))

    @property
    def species(self) -> dict[str, int]:
        """How many of each species are alive."""
        return dict(self._summary("species"))

    @property
    def strains(self) -> dict[str, int]:
        """How many of each strain that has been placed are alive."""
        return dict(self._summary("strains"))

    @property
    def organism_steps(self) -> int:
        """The population, summed over all its cycles."""
        return int(self._summary("organism_steps"))

    @property
    def shape(self) -> tuple[int, int]:
        """Its height and its width."""
        height, width = self._summary("shape")
        return height, width

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of those in force, nested as in a file."""
        return dict(json.loads(self._core.settings()))

    def organisms(self) -> pd.DataFrame:
        """The living, in id order, with the columns of the `organisms` export."""
        columns: dict[str, npt.NDArray[Any] | NetArray] = {}
        plain, nets = self._core.organisms()
        for name, dtype, data, words in plain:
            if name == "net":
                columns[name] = NetArray.of(nets, len(columns["id"]))
            elif words is not None:
                columns[name] = np.fromiter(words, object, len(words))[np.frombuffer(data, dtype)]
            elif dtype == "S":
                columns[name] = np.fromiter(data.decode().split(), object, len(columns["id"]))
            else:
                columns[name] = np.frombuffer(data, dtype)
        return pd.DataFrame(columns, copy=False)

    def metrics(self) -> dict[str, float | None]:
        """The diversity, complexity and depth of descent of the living, as in the results of a sweep."""
        return dict(json.loads(self._core.metrics()))

    def field(self, name: str) -> npt.NDArray[np.float64]:
        """`ph`, `scent_1`, `scent_2`, `food`, `stuff`, `gack`, `walls` or `zone`, as `[y, x]` from the south-west."""
        return np.frombuffer(self._core.field(name)).reshape(self.shape).copy()

    def genome(self, organism: int) -> Genome:
        """That of a living organism."""
        return Genome(self._core.genome(whole("organism", organism)))

    def sample(self, species: str | None = None) -> list[Genome]:
        """Up to 100 genomes of the living, evenly spaced from the oldest to the youngest."""
        return [Genome(native) for native in self._core.sample(species)]

    def assay(
        self,
        genomes: Genome | Iterable[Genome] | None = None,
        species: str | None = None,
        *,
        threat: bool = False,
    ) -> dict[str, float | None]:
        """Tries `genomes`, or a sample of the living, each alone in the standard arena under this world's rules."""
        natives = None if genomes is None else [genome._core for genome in _several(genomes)]
        return dict(json.loads(self._core.assay(natives, species, threat)))

    def edit(self, **keys: Any) -> None:
        """Any edit, with the keys of one of a settings file's `interventions` but no `cycle`."""
        self._core.edit([to_json(keys)])

    def set(self, settings: Mapping[str, Any]) -> None:
        """Changes settings that can change while a world runs."""
        self.edit(set=settings)

    def reseed(self, seed: int) -> None:
        """Draws all chance from here on from `seed`."""
        self.edit(seed=whole("seed", seed))

    def place(self, genomes: Genome | Iterable[Genome], count: int = 1, **keys: Any) -> None:
        """Founds `count` organisms with each genome. `keys` may give a `strain`, a `species` and an area."""
        edits = [{"brush": "place", "genome": genome, "count": count, **keys} for genome in _several(genomes)]
        self._core.edit([to_json(edit) for edit in edits])

    def _treat(self, organisms: Organisms, **keys: Any) -> None:
        chosen: Any = organisms["id"] if isinstance(organisms, pd.DataFrame) else organisms
        ids = [whole("organisms", one) for one in (chosen if isinstance(chosen, Iterable) else [chosen])]
        self._core.treat(to_json({**keys, "organisms": []}), ids)

    def kill(self, organisms: Organisms) -> None:
        """Each of them dies."""
        self._treat(organisms, brush="kill")

    def feed(self, organisms: Organisms, energy: float) -> None:
        """Each gets a meal of `energy`."""
        self._treat(organisms, brush="feed", energy=energy)

    def breed(self, organisms: Organisms, count: int = 1) -> None:
        """Each has `count` children nearby, which mutate as usual and cost it nothing."""
        self._treat(organisms, brush="breed", count=count)

    def mutate(self, organisms: Organisms) -> None:
        """Each mutates once."""
        self._treat(organisms, brush="mutate")

    def blind(self, organisms: Organisms, sense: str = "sight") -> None:
        """Each loses a sense, and so do its children."""
        self._treat(organisms, brush="blind", sense=sense)

    def write(self, field: str, values: npt.ArrayLike) -> None:
        """Gives every cell its `ph`, `scent_1` or `scent_2`, from anything that broadcasts to `shape`."""
        try:
            cells = np.broadcast_to(np.asarray(values, np.float32), self.shape)
        except ValueError as error:
            raise Error(f"`values`: expected numbers that fit the shape {self.shape}: {error}") from None
        self._core.write(field, cells.tobytes())

    def copy(self) -> Self:
        """The same world with the same past, to be stepped apart from this one."""
        return self._of(self._core.copy())

    def at(self, cycle: int) -> Self:
        """The world as it was at an earlier `cycle`. It steps as this one did, until it is edited."""
        return self._of(self._core.at(whole("cycle", cycle)))

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Writes its whole run as a .pzr recording, which replays without Python."""
        self._core.save(free(path, (".pzr",), overwrite))

    def png(self, size: int = 640) -> bytes:
        """A picture, about `size` pixels along its longer side."""
        return self._core.png(whole("size", size, 16, 8192))

    def _repr_png_(self) -> bytes:
        return self.png()

    def __getstate__(self) -> tuple[bytes, bool]:
        return self._core.dump()

    def __setstate__(self, state: tuple[bytes, bool]) -> None:
        self._core = _native.World.load(*state)

    def __repr__(self) -> str:
        return f"<World of seed {self.seed} at cycle {self.cycle}: {self.species}>"


def _several(genomes: Genome | Iterable[Genome]) -> list[Genome]:
    several = [genomes] if isinstance(genomes, Genome) else list(genomes)
    if not all(isinstance(genome, Genome) for genome in several):
        raise Error("`genomes`: expected a Genome or several; Genome.load reads a file")
    return several
