"""The tables of a run, whether it is in a file or still going."""

import io
import json

import pandas as pd

from . import _native
from ._values import warn, whole
from .genome import Genome


class Past:
    """What a `World` and a `Recording` can both tell. The columns are those of `tidepool export`."""

    _core: _native.World | _native.Recording

    def _export(self, subject: str, cycle: int | None = None, organism: int = 0) -> bytes:
        table, notes = self._core.export(subject, cycle, organism)
        warn(notes)
        return table

    def _table(self, subject: str, cycle: int | None = None, organism: int = 0) -> pd.DataFrame:
        return pd.DataFrame(json.loads(self._export(subject, cycle, organism)))

    def history(self) -> pd.DataFrame:
        """Counts and means, every `history.interval` cycles and at the last."""
        table = self._table("history")
        # A mean that was never anybody's is a column of nothing.
        return table.astype(dict.fromkeys(table.select_dtypes(object), float))

    def families(self) -> pd.DataFrame:
        """The size of each family at the same cycles."""
        return self._table("families")

    def phylogeny(self) -> pd.DataFrame:
        """Everyone who has lived, in the ALife Data Standard."""
        table = io.BytesIO(self._export("phylogeny"))
        return pd.read_csv(table, keep_default_na=False, dtype={"species": str, "death_cause": str})

    def descent(self, organism: int) -> pd.DataFrame:
        """One row for each ancestor by first parents, from the founder down, with its `Genome` in `genome`."""
        line = self._table("descent", organism=whole("organism", organism, 1))
        line["genome"] = pd.Series([Genome(fields) for fields in line["genome"]], dtype=object)
        return line
