"""The Python package beside the command line and beside Mesa: `python benches/python.py PROGRAM`.

It needs `pip install "mesa==3.3.*" networkx`.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from mesa.examples.advanced.wolf_sheep.model import WolfSheep
from mesa.experimental.devs import ABMSimulator

import tidepool

CYCLES = 2000
REPEATS = 5


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def on_the_command_line(preset: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        flags = (
            f"--headless --json --threads 1 --seed 1 --cycles {CYCLES} --config {preset} --checkpoint".split()
        )
        summary = subprocess.run([sys.argv[1], *flags, f"{folder}/run.pzr"], capture_output=True, check=True)
    return float(json.loads(summary.stdout)["seconds"])


def stepping(preset: str, at_once: int) -> float:
    world = tidepool.World(preset, 1)

    def run() -> None:
        for _ in range(CYCLES // at_once):
            world.step(at_once)

    return timed(run)


def two_worlds(threads: int) -> float:
    worlds = [tidepool.World("tsg", 1) for _ in range(2)]
    with ThreadPoolExecutor(threads) as pool:
        return timed(lambda: list(pool.map(lambda world: world.step(4 * CYCLES), worlds)))


def mesa_rate() -> float:
    """Its grass is not counted as an agent, and nor is ours."""
    simulator, steps, seconds = ABMSimulator(), 0, 0.0
    model = WolfSheep(width=50, height=50, initial_sheep=600, initial_wolves=100, seed=1, simulator=simulator)
    for _ in range(200):
        steps += len(model.agents) - model.width * model.height
        seconds += timed(lambda: simulator.run_for(1))
    return steps / seconds


def our_rate() -> float:
    world = tidepool.World("wolves", 1)
    seconds = timed(lambda: world.step(CYCLES))
    return world.organism_steps / seconds


def main() -> None:
    for preset in ("tsg", "protozoa"):
        rounds = [
            (on_the_command_line(preset), stepping(preset, CYCLES), stepping(preset, 1))
            for _ in range(REPEATS)
        ]
        program, whole, single = map(min, zip(*rounds, strict=True))
        print(
            f"{preset}: {program:.3f} s; step({CYCLES}) {whole / program - 1:+.1%}; step() {single / program - 1:+.1%}"
        )
    for preset, kind, brain in (
        ("protozoa", "protozoa", "tree"),
        ("tsg", "things", "tree"),
        ("tsg", "things", "net"),
    ):
        counts = {f"{kind}.founders": 100_000, f"{kind}.max_population": 100_000, f"{kind}.brain": brain}
        crowd = tidepool.World(preset, 1, {"world.width": 700, "world.height": 700, **counts})
        seconds = min(timed(crowd.organisms) for _ in range(REPEATS))
        print(f"organisms() of 100,000 {kind} with {brain}s: {seconds * 1e3:.0f} ms")
    one, two = map(min, zip(*[(two_worlds(1), two_worlds(2)) for _ in range(3)], strict=True))
    print(f"two threads: {one / two:.2f} times as fast")
    theirs, ours = map(max, zip(*[(mesa_rate(), our_rate()) for _ in range(3)], strict=True))
    print(
        f"wolves and sheep: {ours:,.0f} agent-steps a second, and Mesa {theirs:,.0f}: {ours / theirs:.0f} times"
    )


if __name__ == "__main__":
    main()
