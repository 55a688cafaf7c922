import multiprocessing
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tidepool
from tidepool import Error, Genome, World

GOLDEN = Path(__file__).parents[1] / "golden" / "v1"


def herd(**more):
    return World("tsg", 1, {"world.width": 48, "world.height": 36, "things.founders": 60, **more})


def test_a_world_has_the_summary_of_the_command_line_and_opens_its_recording(program):
    summary = program(
        "--headless --json --config tsg --seed 1 --set things.founders=150 --cycles 500 --checkpoint run.pzr"
    )
    world = World("tsg", seed=1, settings={"things.founders": 150})
    world.step(500)
    assert (world.cycle, world.hash, world.population) == (500, summary["hash"], summary["population"])
    assert (world.species, world.organism_steps) == (summary["species"], summary["organism_steps"])
    earlier = tidepool.open("run.pzr").at(330)
    assert earlier.hash == world.at(330).hash != world.hash
    earlier.step(170)
    pd.testing.assert_frame_equal(earlier.history(), world.history())


def test_the_tables_of_a_world_of_every_kind_are_its_exports(program):
    world = World("ecosystem", 2, {"founders": [{"kind": "things", "strain": "red", "count": 9}]})
    world.step(30)
    world.save("run.pzr")
    for subject, table in {"organisms": world.organisms(), "history": world.history()}.items():
        program(f"export run.pzr {subject} --out table.csv")
        exported = pd.read_csv("table.csv", dtype={"genome_hash": str})
        assert list(table.columns) == list(exported.columns)
        for name in table:
            if pd.api.types.is_numeric_dtype(table[name]):
                np.testing.assert_allclose(table[name], exported[name], rtol=1e-6, err_msg=name)
            else:
                assert table[name].fillna("").tolist() == exported[name].fillna("").tolist(), name
    assert world.organisms().kind.nunique() == 3 and world.strains["red"] > 0


def test_the_column_of_nets_acts_as_the_text_that_it_stands_for():
    world = herd(**{"things.brain": "net"})
    table = world.organisms()
    plain = table.astype({"net": object})
    world.step(3)
    assert plain.net.str.count(" > ").tolist() == table.net_size.tolist() and table.net_size.min() > 0
    for use in (
        lambda it: it.net.str.contains("Graze -"),
        lambda it: it.sort_values("net").id,
        lambda it: it[it.net == it.net[3]].id,
        lambda it: pd.concat([it, it.tail(2)]).net.value_counts().sort_index(),
        lambda it: pd.concat([it, it.tail(2)]).groupby("net").size(),
        lambda it: it.reindex([2, -1]).net.fillna("none"),
        lambda it: pickle.loads(pickle.dumps(it)).net,
        lambda it: pd.Series(it.to_csv().splitlines()),
    ):
        assert use(table).tolist() == use(plain).tolist()


def test_an_empty_world_has_empty_tables():
    world = World("empty", 1)
    world.step(3)
    assert world.organisms().empty and world.phylogeny().empty and world.history().cycle.tolist() == [0, 3]


def test_a_field_is_height_by_width_from_the_south_west_and_can_be_written():
    world = herd(**{"world.bounded": False, "ph.diffusion": 0})
    world.write("ph", np.linspace(2, 8, 48))
    world.edit(brush="wall", path=[[5, 7]])
    world.step()
    assert world.field("ph").shape == (36, 48) and np.argwhere(world.field("walls")).tolist() == [[7, 5]]
    np.testing.assert_allclose(world.field("ph")[20], np.linspace(2, 8, 48), atol=1e-5)
    assert (world.field("stuff") > 0).sum() <= world.history().stuff.iloc[-1]


@pytest.mark.parametrize("seed", range(4))
def test_any_loop_of_edits_copies_and_pickles_replays_without_python(seed, program):
    draws, world = random.Random(seed), herd()
    for _ in range(40):
        some = world.organisms().sample(frac=0.1, random_state=draws.randrange(99))
        match draws.randrange(9):
            case 0:
                world.kill(some)
            case 1:
                world.feed(some.id, 40)
            case 2:
                world.breed(some.id.to_numpy(), 2)
            case 3:
                world.write("scent_1", draws.random())
            case 4:
                world.set({"stuff.growth": draws.random()})
            case 5:
                world.reseed(draws.randrange(99))
            case 6:
                world = world.at(draws.randint(world.cycle // 2, world.cycle))
            case 7:
                world.place(world.sample()[:2], strain="again")
        world = draws.choice([lambda it: it, World.copy, lambda it: pickle.loads(pickle.dumps(it))])(world)
        with warnings.catch_warnings(action="ignore"):
            world.step(draws.choice([1, 1, 7, 60]))
    world.save("run.pzr")
    program("verify run.pzr --json")
    assert program("--headless --json --replay run.pzr")["hash"] == world.hash


def test_a_users_own_selection_rule_moves_a_trait_against_a_control():
    def mean_after(select):
        world = herd()
        for _ in range(8):
            living = world.organisms()
            world.breed(select(living, 10, "spin_factor"), 2)
            world.kill(living.sample(frac=0.5, random_state=1))
            world.step(2)
        return world.organisms().spin_factor.mean()

    assert mean_after(pd.DataFrame.nlargest) > mean_after(pd.DataFrame.nsmallest) + 0.2


def test_a_world_from_the_past_repeats_later_edits_until_it_is_edited_itself():
    world = herd()
    world.step(10)
    world.edit(brush="kill")
    world.step()
    same, other = world.at(5), pickle.loads(pickle.dumps(world.at(5)))
    other.edit(brush="food", path=[[3, 3]])
    same.step(6)
    other.step(6)
    assert same.hash == world.hash and other.population["things"] > 0 == world.population["things"]


def test_an_edit_that_falls_short_warns():
    world = herd()
    world.edit(brush="kill", kind="creatures")
    with pytest.warns(UserWarning, match="nobody was there"):
        world.step()


def test_a_genome_is_read_changed_saved_placed_and_assayed(program):
    world = herd()
    sitter = world.genome(1).replace(name="Sitter", speed_factor=2.5, tree="If Stuff Here (Graze / Rest)")
    for name in ("sitter.ron", "sitter.json"):
        sitter.save(name)
        assert Genome.load(name) == sitter == pickle.loads(pickle.dumps(sitter)) != world.genome(1)
    assert world.assay(sitter) == program("assay sitter.ron --json") and world.assay(sitter)["speed"] == 0
    world.place(sitter, 3)
    world.step()
    placed = world.organisms().query("strain == 'Sitter'")
    assert (
        placed[["genome_hash", "tree", "speed_factor"]].values.tolist()
        == [[sitter.hash, sitter.tree, 2.5]] * 3
    )


@pytest.mark.parametrize(
    ("settings", "flag"),
    [
        ({"world.widht": 9}, "world.widht=9"),
        ({"world": {"width": 0}}, "world.width=0"),
        ({"ph.min": 12}, "ph.min=12"),
    ],
)
def test_bad_settings_raise_the_message_of_the_command_line(settings, flag, program):
    with pytest.raises(Error) as raised:
        World("tsg", 1, settings)
    assert str(raised.value).removeprefix("settings: ") in program(
        f"--headless --config tsg --set {flag}", fails=True
    )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda world: world.step(-1), "`cycles`"),
        (lambda world: world.step(1.5), "`cycles`"),
        (lambda world: world.kill([1, 9999]), "organism 9999 is not alive"),
        (lambda world: world.kill(world.organisms().age >= 0), "`organisms`"),
        (lambda world: world.feed(1, float("nan")), "`energy`"),
        (lambda world: world.breed([], -2), "`count`"),
        (lambda world: world.set({"world.width": 9}), "cannot change while a world runs"),
        (lambda world: world.edit(brush="fire"), 'no brush "fire"'),
        (lambda world: world.edit(brush="food", path=[[99, 0]]), "outside the world"),
        (lambda world: world.write("ph", [1, 2]), "shape"),
        (lambda world: world.write("ph", 99), "out of range"),
        (lambda world: world.write("food", 1), "cannot be written"),
        (lambda world: world.field("salt"), "the fields are ph"),
        (
            lambda world: world.place([world.genome(1), world.genome(1).replace(speed_factor=9)]),
            "speed_factor",
        ),
        (lambda world: world.genome(1).replace(sped_factor=1), "did you mean"),
        (lambda world: world.assay(species="wolves"), "`species`"),
        (lambda world: world.at(50), "50"),
        (lambda world: world.descent(9999), "no organism 9999"),
        (lambda world: world.save("run.csv"), "must end in .pzr"),
        (lambda world: tidepool.open(__file__), "not a Tidepool recording"),
        (lambda world: World("tgs"), "no preset either"),
        (lambda world: World("tsg", 1, {"world.width": 10**9}), "out of range"),
    ],
)
def test_bad_input_raises_and_leaves_the_world_as_it_was(call, words):
    world, untouched = herd(), herd()
    with pytest.raises(Error, match=words):
        call(world)
    world.step(2)
    untouched.step(2)
    assert world.hash == untouched.hash


def test_saving_twice_loses_nothing():
    world = herd()
    world.save("run.pzr")
    world.step()
    with pytest.raises(FileExistsError):
        world.save("run.pzr")
    assert tidepool.open("run.pzr").last_cycle == 0


@pytest.mark.filterwarnings("ignore:.*rules version")
@pytest.mark.parametrize("file", sorted(GOLDEN.glob("recordings/*.pzr")), ids=lambda file: file.stem)
def test_a_recording_of_the_first_release_opens_and_goes_on(file):
    past = tidepool.open(file)
    world = past.at()
    before = world.cycle
    world.step(3)
    assert pickle.loads(pickle.dumps(world)).hash == world.hash
    assert world.history().cycle.iloc[-1] == before + 3 and world.history().cycle.is_monotonic_increasing


def test_a_long_step_lets_other_threads_run_and_ctrl_c_stops_it_at_a_whole_cycle():
    # A shell starts a job in the background with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    world = herd()
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        world.step(10**12)
    again = herd()
    again.step(world.cycle)
    assert world.cycle > 0 and again.hash == world.hash


def _assayed(world):
    world.step(5)
    return world.hash, world.assay(world.genome(1))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_gives_the_same_results():
    expected = _assayed(herd())
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(_assayed, [herd()]).get(timeout=120) == expected


def test_a_world_too_large_for_the_memory_raises():
    code = """
import resource, tidepool
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (100 << 20),) * 2)
tidepool.World("protozoa", 1, {"world.width": 4096, "world.height": 4096})"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 1 and "tidepool.Error" in done.stderr and "memory" in done.stderr


def test_a_notebook_gets_a_picture():
    assert herd()._repr_png_().startswith(b"\x89PNG")
