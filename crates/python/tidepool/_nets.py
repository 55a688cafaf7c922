"""A column of nets, each spelt out only when it is read. For a crowd, all of that text takes ten times as long as
the rest of its table."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import numpy.typing as npt
import pandas as pd
from pandas.api.extensions import ExtensionArray, ExtensionDtype, register_extension_dtype, take

from ._native import Nets


def _spelt(item: object, row: int) -> object:
    return item.text(row) if isinstance(item, Nets) else item


@register_extension_dtype
class NetText(ExtensionDtype):
    name = "net_text"
    type = str
    kind = "O"

    @classmethod
    def construct_array_type(cls) -> "Any":
        return NetArray


class NetArray(ExtensionArray):
    """Each item is a string, missing, or the `Nets` that can spell it out from its row."""

    def __init__(self, items: npt.NDArray[np.object_], rows: npt.NDArray[np.intp] | None = None) -> None:
        self._items = items
        self._rows = np.arange(len(items)) if rows is None else rows

    @classmethod
    def of(cls, nets: Nets, count: int) -> Self:
        return cls(np.full(count, nets, object))

    @classmethod
    def _from_sequence(cls, scalars: Sequence[object], *, dtype: object = None, copy: bool = False) -> Self:
        return cls(np.fromiter(scalars, object, len(scalars)))

    @classmethod
    def _from_factorized(cls, values: Sequence[object], original: Self) -> Self:
        return cls._from_sequence(values)

    @classmethod
    def _concat_same_type(cls, to_concat: Sequence[Self]) -> Self:
        return cls(
            np.concatenate([it._items for it in to_concat]), np.concatenate([it._rows for it in to_concat])
        )

    @property
    def dtype(self) -> NetText:
        return NetText()

    @property
    def nbytes(self) -> int:
        return self._items.nbytes + self._rows.nbytes

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, key: Any) -> Any:
        key = pd.api.indexers.check_array_indexer(self, key)
        found, rows = self._items[key], self._rows[key]
        return type(self)(found, rows) if isinstance(found, np.ndarray) else _spelt(found, int(rows))

    def __setitem__(self, key: Any, value: Any) -> None:
        self._items[pd.api.indexers.check_array_indexer(self, key)] = value

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> npt.NDArray[Any]:
        texts = map(_spelt, self._items, self._rows.tolist())
        return np.fromiter(texts, object, len(self)).astype(dtype or object, copy=False)

    def __eq__(self, other: object) -> Any:
        return np.asarray(self) == other

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (np.asarray(self),)

    def __getattr__(self, name: str) -> Any:
        """What `Series.str` and Arrow ask for is left to an ordinary array of text."""
        if not name.startswith(("_str_", "__arrow_array__")):
            raise AttributeError(name)
        sort: Any = "string" if "arrow" in name else object
        return getattr(pd.array(np.asarray(self), dtype=sort), name)

    def value_counts(self, dropna: bool = True) -> "pd.Series[int]":
        return pd.Series(np.asarray(self)).value_counts(dropna=dropna, sort=False)

    def isna(self) -> npt.NDArray[np.bool_]:
        return np.asarray(pd.isna(self._items))

    def take(self, indices: Any, *, allow_fill: bool = False, fill_value: Any = None) -> Self:
        filler = np.nan if fill_value is None else fill_value
        items = take(self._items, indices, allow_fill=allow_fill, fill_value=filler)
        rows = take(self._rows, indices, allow_fill=allow_fill, fill_value=0)
        return type(self)(np.asarray(items), np.asarray(rows))

    def copy(self) -> Self:
        return type(self)(self._items.copy(), self._rows.copy())
