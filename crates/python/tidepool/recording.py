"""A run in a .pzr file."""

from . import _native
from ._values import PathLike, warn, whole
from .past import Past
from .world import World


class Recording(Past):
    """An open recording, which is never written to."""

    _core: _native.Recording

    def __init__(self, path: PathLike) -> None:
        self._core = _native.Recording(path)
        warn(f"{path}: {caveat}" for caveat in self._core.caveats)

    @property
    def seed(self) -> int:
        """The seed of its run."""
        return self._core.seed

    @property
    def last_cycle(self) -> int:
        """How far its run came."""
        return self._core.last_cycle

    def at(self, cycle: int | None = None) -> World:
        """The world of `cycle`, or of the last. It steps as the run did, until it is edited."""
        return World._of(self._core.at(None if cycle is None else whole("cycle", cycle)))

    def __repr__(self) -> str:
        return f"<Recording of seed {self.seed}, to cycle {self.last_cycle}>"


def open(path: PathLike) -> Recording:
    """The recording in a .pzr file."""
    return Recording(path)
