import functools
import os
import signal
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import cloudpickle
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import tidepool

VARY = {"mutation_scale": [0.0, 2.0], "protozoa.founders": [50, 80]}


def trial(settings, seed):
    with open("calls", "a") as calls:
        calls.write(".")
    if seed == 2 and Path("broken").exists():
        raise RuntimeError("out of luck")
    world = tidepool.World("small", seed, settings)
    world.step(40)
    return {"hash": world.hash}


def sweep(function=trial, vary=VARY, **options):
    return tidepool.sweep(function, vary, **{"replicates": 2, "progress": False, **options})


def test_any_executor_gives_the_hashes_of_the_command_lines_sweep(program):
    Path("plan.ron").write_text(
        f'(preset: "small", vary: {str(VARY).replace(chr(39), chr(34))}, replicates: 2, cycles: 40)'
    )
    program("sweep plan.ron --out out --json")
    for pool in (ThreadPoolExecutor(2), ProcessPoolExecutor(2)):
        with pool:
            table = sweep(executor=pool)
        pd.testing.assert_frame_equal(
            table, pd.read_csv("out/results.csv", dtype={"hash": str})[table.columns]
        )


def test_a_folder_resumes_after_failures_and_grows_without_doing_a_run_again(capsys):
    Path("broken").touch()
    with pytest.raises(ExceptionGroup, match="4 of 8 runs failed"):
        sweep(folder="out")
    Path("broken").unlink()
    grown = sweep(folder="out", replicates=3, progress=True)
    assert len(Path("calls").read_text()) == 8 + 4 + 4 and "12/12" in capsys.readouterr().err
    pd.testing.assert_frame_equal(grown, sweep(replicates=3))


def test_a_folder_never_passes_off_the_results_of_another_function():
    def scaled(factor, settings, seed):
        return {"value": factor * seed}

    sweep(functools.partial(scaled, 2), folder="out")
    for other in (trial, functools.partial(scaled, 3)):
        with pytest.raises(tidepool.Error, match="another function"):
            sweep(other, folder="out")
    with pytest.raises(tidepool.Error, match="holds other files"):
        sweep(folder=".")


def test_tables_are_stacked_and_independent_seeds_stay_with_their_values():
    def two_rows(settings, seed):
        return pd.DataFrame({"step": [1, 2]})

    few, more = (sweep(two_rows, {"x": values}, independent_seeds=True) for values in ([1, 3], [1, 2, 3]))
    assert len(more) == 12 and more.seed.nunique() == 6
    pd.testing.assert_frame_equal(few, more.query("x != 2").reset_index(drop=True))


def test_a_sweep_on_a_dask_cluster_outlives_a_killed_worker():
    def fatal_once(settings, seed):
        if seed == 2 and not Path("killed").exists():
            Path("killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return trial(settings, seed)

    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**local) as cluster, Client(cluster) as client:
        table = sweep(fatal_once, executor=client.get_executor())
    assert Path("killed").exists()
    pd.testing.assert_frame_equal(table, sweep())
