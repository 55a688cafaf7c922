"""The user's own function, run for every combination of values and seeds."""

import functools
import hashlib
import inspect
import itertools
import os
import pickle
import tempfile
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
from tqdm import tqdm

from ._native import RULES_VERSION, Error
from ._values import PathLike, to_json, whole

#: One row of results, or many.
Outcome: TypeAlias = Mapping[str, Any] | pd.DataFrame
#: It is given the values of one condition, and a seed.
Trial: TypeAlias = Callable[[dict[str, Any], int], Outcome]

MAX_RUNS = 1_000_000


@dataclass(frozen=True)
class _Run:
    values: dict[str, Any]
    replicate: int
    seed: int

    def file(self, folder: Path) -> Path:
        return folder / f"{_digest([sorted(self.values.items()), self.seed])}.pickle"

    def rows(self, outcome: Outcome) -> pd.DataFrame:
        table = (
            outcome.reset_index(drop=True) if isinstance(outcome, pd.DataFrame) else pd.DataFrame([outcome])
        )
        design = {**self.values, "replicate": self.replicate, "seed": self.seed}
        if taken := [name for name in design if name in table.columns]:
            raise Error(f"the function gives `{taken[0]}`, which is a column of the sweep's own; rename it")
        return pd.concat([pd.DataFrame([design] * len(table)), table], axis=1)


def sweep(
    function: Trial,
    vary: Mapping[str, Iterable[Any]] | None = None,
    *,
    replicates: int = 1,
    seed: int = 1,
    independent_seeds: bool = False,
    executor: Executor | None = None,
    folder: PathLike | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Calls `function(values, seed)` for each replicate of each combination in `vary`, and joins what it gives.

    Replicate r has `seed + r` in every condition, unless `independent_seeds`. The runs go to `executor`, or else
    to a thread for each core. With a `folder`, each outcome is kept as it comes, and no run that is there is done
    again. If some runs raise, the others go on, and an `ExceptionGroup` follows.
    """
    runs = _design(vary or {}, whole("replicates", replicates, 1), whole("seed", seed), independent_seeds)
    kept = None if folder is None else _claim(Path(folder), function)
    files = {} if kept is None else {at: run.file(kept) for at, run in enumerate(runs)}
    tables = {
        at: runs[at].rows(pickle.loads(file.read_bytes())) for at, file in files.items() if file.exists()
    }
    failures: list[Exception] = []
    with ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(os.cpu_count()))
        bar = stack.enter_context(
            tqdm(total=len(runs), initial=len(tables), unit="run", disable=not progress)
        )
        pending = {}
        for at, run in enumerate(runs):
            if at not in tables:
                future = pool.submit(function, dict(run.values), run.seed)
                pending[future] = at
                stack.callback(future.cancel)
        for future in as_completed(pending):
            at = pending[future]
            try:
                tables[at] = runs[at].rows(_checked(future.result()))
            # The user's function may raise anything, and each is raised again below.
            except Exception as error:  # noqa: BLE001
                error.add_note(f"in the run of {runs[at].values} with seed {runs[at].seed}")
                failures.append(error)
            else:
                if at in files:
                    _write_whole(files[at], pickle.dumps(future.result()))
            bar.update()
    if failures:
        raise ExceptionGroup(f"{len(failures)} of {len(runs)} runs failed", failures)
    return pd.concat([tables[at] for at in range(len(runs))], ignore_index=True)


def _checked(outcome: object) -> Outcome:
    if isinstance(outcome, pd.DataFrame):
        return outcome
    if isinstance(outcome, Mapping):
        return dict(outcome)
    raise Error(f"the function must give a dict or a DataFrame, and gave {type(outcome).__name__}")


def _digest(value: object) -> str:
    return hashlib.sha256(to_json(value).encode()).hexdigest()[:32]


def _design(vary: Mapping[str, Iterable[Any]], replicates: int, seed: int, independent: bool) -> list[_Run]:
    axes, count = {}, replicates
    for key, values in vary.items():
        if key in ("seed", "replicate"):
            raise Error(f"`vary.{key}`: `replicates` runs seeds from `seed` up")
        is_several = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
        axes[key] = list(itertools.islice(values, MAX_RUNS + 1)) if is_several else []
        if not axes[key]:
            raise Error(f"`vary.{key}`: expected a list of values, but found {values!r}")
        count *= len(axes[key])
    if count > MAX_RUNS:
        raise Error(f"the sweep is over the limit of {MAX_RUNS} runs")
    runs = []
    for *combination, replicate in itertools.product(*axes.values(), range(replicates)):
        chosen = dict(zip(axes, combination, strict=True))
        own = (
            int(_digest([seed, replicate, sorted(chosen.items())])[:12], 16)
            if independent
            else seed + replicate
        )
        runs.append(_Run(chosen, replicate, own))
    return runs


def _describe(function: object) -> str:
    if isinstance(function, functools.partial):
        arguments = pickle.dumps((function.args, function.keywords))
        return f"{_describe(function.func)}\n# with arguments {hashlib.sha256(arguments).hexdigest()}"
    try:
        return inspect.getsource(function if inspect.isroutine(function) else type(function))
    except (OSError, TypeError) as error:
        raise Error(f"`folder` needs the source of the function, to know it again: {error}") from None


def _claim(folder: Path, function: Trial) -> Path:
    """Makes `folder` that of `function`, unless it is another's."""
    label, text = folder / "function.txt", f"# rules version {RULES_VERSION}\n{_describe(function)}".encode()
    folder.mkdir(parents=True, exist_ok=True)
    if not label.exists():
        if any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise Error(f"{folder} holds other files and no sweep, which needs a folder of its own")
        _write_whole(label, text)
    if label.read_bytes() != text:
        raise Error(
            f"{folder} holds the results of another function or other rules, which {label} shows; name a new folder"
        )
    return folder


def _write_whole(path: Path, data: bytes) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as draft:
        draft.write(data)
    os.replace(draft.name, path)
