"""A genome as a value."""

import json
from typing import Any, Self

from . import _native
from ._values import PathLike, free, to_json


class Genome:
    """All that one organism inherited. It never changes: `replace` and `blinded` give another."""

    def __init__(self, fields: dict[str, Any] | _native.Genome) -> None:
        """From the fields of a genome file."""
        self._core = fields if isinstance(fields, _native.Genome) else _native.Genome(to_json(fields))

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """From a RON or JSON genome file."""
        return cls(_native.Genome.load(path))

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """As RON or JSON, by the name of the file."""
        path = free(path, (".ron", ".json"), overwrite)
        is_json = path.suffix.lower() == ".json"
        path.write_text(self._core.json() if is_json else self._core.ron(), encoding="utf-8")

    def to_dict(self) -> dict[str, Any]:
        """The fields of its file."""
        return dict(json.loads(self._core.json()))

    @property
    def kind(self) -> str:
        """`protozoa`, `things` or `creatures`."""
        return str(self.to_dict()["kind"])

    @property
    def name(self) -> str:
        """Where it is placed, this names its strain."""
        return str(self.to_dict().get("name", ""))

    @property
    def hash(self) -> str:
        """The `genome_hash` of its bearers."""
        return f"{self._core.hash():016x}"

    @property
    def traits(self) -> dict[str, float]:
        """Its inherited numbers, by name."""
        return dict(self.to_dict()["traits"])

    @property
    def tree(self) -> str | None:
        """Its decision tree on one line, as in `organisms()`, unless its brain is a net."""
        return self._core.tree() or None

    @property
    def net(self) -> list[tuple[str, str, float]] | None:
        """The start, end and weight of each link, unless its brain is a tree."""
        links = self.to_dict().get("net")
        return None if links is None else [(start, end, weight) for start, end, weight in links]

    def replace(self, **changes: Any) -> Self:
        """With other values for some traits, or another `name`, `tree`, `net`, `colour` or `body`."""
        fields = self.to_dict()
        if changes.keys() & {"tree", "net"}:
            fields = {key: value for key, value in fields.items() if key not in ("tree", "net")}
        for key, value in changes.items():
            is_field = key in ("name", "about", "tree", "net", "colour", "body")
            (fields if is_field else fields["traits"])[key] = value
        return type(self)(fields)

    def blinded(self, sense: str = "sight") -> Self:
        """Without a sense, such as `smell`, `threat` or `Hungry`."""
        return type(self)(self._core.blinded(sense))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Genome) and self.hash == other.hash

    def __hash__(self) -> int:
        return self._core.hash()

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, Any]]]:
        return type(self), (self.to_dict(),)

    def __repr__(self) -> str:
        return f"<Genome of {self.kind} {self.name or self.hash}>"
