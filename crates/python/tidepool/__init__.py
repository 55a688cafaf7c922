"""Tidepool: an artificial-life laboratory in which a seed and settings fix every cycle.

>>> world = World("tsg", seed=1)
>>> world.step(500)
>>> world.organisms()  # doctest: +SKIP
"""

from ._native import PRESETS, RULES_VERSION, Error
from ._native import VERSION as __version__
from .competition import compete
from .genome import Genome
from .knockouts import knockouts
from .modes import modes
from .muller import muller, muller_bands
from .past import Past
from .recording import Recording, open
from .sweeps import sweep
from .world import World

__all__ = [
    "PRESETS",
    "RULES_VERSION",
    "Error",
    "Genome",
    "Past",
    "Recording",
    "World",
    "__version__",
    "compete",
    "knockouts",
    "modes",
    "muller",
    "muller_bands",
    "open",
    "sweep",
]
