"""A column of nets, each spelt out only when it is read. For a crowd, all of that text takes ten times as long as
the rest of its table."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import numpy.typing as npt
import pandas as pd
from pandas.api.extensions import ExtensionArray, ExtensionDtype, register_extension_dtype, take

from ._native import Net


def _spelt(item: object) -> object:
    return str(item) if isinstance(item, Net) else item


@register_extension_dtype
class NetText(ExtensionDtype):
    name = "net_text"
    type = str
    kind = "O"

    @classmethod
    def construct_array_type(cls) -> "Any":
        return Nets


class Nets(ExtensionArray):
    """Each item is a `Net`, a string or missing. Only the last two are ever given out."""

    def __init__(self, items: npt.NDArray[np.object_]) -> None:
        self._items = items

    @classmethod
    def _from_sequence(cls, scalars: Sequence[object], *, dtype: object = None, copy: bool = False) -> Self:
        return cls(np.fromiter(scalars, object, len(scalars)))

    @classmethod
    def _from_factorized(cls, values: Sequence[object], original: Self) -> Self:
        return cls._from_sequence(values)

    @classmethod
    def _concat_same_type(cls, to_concat: Sequence[Self]) -> Self:
        return cls(np.concatenate([array._items for array in to_concat]))

    @property
    def dtype(self) -> NetText:
        return NetText()

    @property
    def nbytes(self) -> int:
        return self._items.nbytes

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, key: Any) -> Any:
        found = self._items[pd.api.indexers.check_array_indexer(self, key)]
        return type(self)(found) if isinstance(found, np.ndarray) else _spelt(found)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._items[pd.api.indexers.check_array_indexer(self, key)] = value

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> npt.NDArray[Any]:
        return np.fromiter(map(_spelt, self._items), object, len(self)).astype(dtype or object, copy=False)

    def __eq__(self, other: Any) -> Any:
        return np.asarray(self) == other

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (np.asarray(self),)

    def __getattr__(self, name: str) -> Any:
        """What `Series.str` and Arrow ask for is left to an ordinary array of text."""
        if not name.startswith(("_str_", "__arrow_array__")):
            raise AttributeError(name)
        return getattr(pd.array(np.asarray(self), dtype="string" if "arrow" in name else object), name)

    def value_counts(self, dropna: bool = True) -> "pd.Series[int]":
        return pd.Series(np.asarray(self)).value_counts(dropna=dropna, sort=False)

    def isna(self) -> npt.NDArray[np.bool_]:
        return np.asarray(pd.isna(self._items))

    def take(self, indices: Any, *, allow_fill: bool = False, fill_value: Any = None) -> Self:
        filler = np.nan if fill_value is None else fill_value
        return type(self)(np.asarray(take(self._items, indices, allow_fill=allow_fill, fill_value=filler)))

    def copy(self) -> Self:
        return type(self)(self._items.copy())
