"""Python's values on their way to the compiled part."""

import json
import operator
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias

from ._native import Error

PathLike: TypeAlias = str | os.PathLike[str]


def to_json(value: object) -> str:
    """As a file would have it. Arrays are lists, and a genome is written out."""
    return json.dumps(value, default=_plain, ensure_ascii=False)


def _plain(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return Path(value).as_posix()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "to_dict"):
        return value.to_dict()
    raise Error(f"{value!r} is no value that a setting or an edit can take")


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = 2**64 - 1) -> int:
    if (
        isinstance(value, bool)
        or not hasattr(value, "__index__")
        or not least <= operator.index(value) <= most
    ):
        raise Error(f"`{name}`: expected a whole number from {least} to {most}, but found {value!r}")
    return operator.index(value)


def free(path: PathLike, suffixes: tuple[str, ...], overwrite: bool) -> Path:
    """A place for a file whose name says what it holds."""
    path = Path(path)
    if path.suffix.lower() not in suffixes:
        raise Error(f"{path}: its name must end in {' or '.join(suffixes)}")
    if os.path.lexists(path) and not overwrite:
        raise FileExistsError(f"{path} is there already; name another file, or pass overwrite=True")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
