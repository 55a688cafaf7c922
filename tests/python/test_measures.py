import math

import pandas as pd
import pytest
from phylotrackpy.systematics import Systematics

import tidepool
from tidepool import World
from tidepool.modes import brain_sites, measures, persistent


@pytest.fixture(scope="module")
def run():
    world = World("small", 1, {"protozoa.founders": 400})
    world.step(700)
    return world


def test_modes_count_what_is_new_since_the_last_sample_and_what_is_new_ever():
    a, b, c = ("x",), ("x", "y", "z"), ("y", "z")
    table = measures([[a, a], [a, b, c, c], [a], [a, b], []])
    assert table.to_dict("list") == {
        "persistent": [2, 4, 1, 2, 0],
        "change": [1, 2, 0, 1, 0],
        "novelty": [1, 2, 0, 0, 0],
        "complexity": [1, 3, 1, 3, 0],
        "ecology": [0, 1.5, 0, 1, 0],
    }


def test_only_those_whose_line_outlasts_the_filter_persist():
    # 1 has 5, which has 6. 2 has 4 before cycle 10, and only that lives on. 3 is no first parent. 7 is placed later.
    lives = pd.DataFrame(
        [
            (1, "[none]", 0, 13),
            (2, "[none]", 0, 15),
            (3, "[none]", 0, 19),
            (4, "[2]", 5, math.inf),
            (5, "[1,3]", 12, 18),
            (6, "[5]", 17, math.inf),
            (7, "[none]", 18, math.inf),
        ],
        columns=["id", "ancestor_list", "origin_time", "destruction_time"],
    )
    assert persistent(lives, 10, 10).tolist() == [1, 4]
    assert persistent(lives, 10, 0).tolist() == [1, 2, 3, 4]


def test_weak_links_are_no_sites():
    net = "Bias > Rest 0.25; Food Seen Left > Turn Left -2"
    assert brain_sites({"tree": "", "net": net}) == (("Food Seen Left > Turn Left", False),)
    assert brain_sites({"tree": "If Food Ahead (Eat / Feed)", "net": ""}) == ("If Food Ahead", "Eat", "Feed")


def test_nothing_is_novel_without_mutation(run):
    control = World("small", 1, {"protozoa.founders": 400, "mutation_scale": 0})
    control.step(700)
    evolving, still = (tidepool.modes(world, 100, 100) for world in (run, control))
    assert evolving.cycle.tolist() == [0, 100, 200, 300, 400, 500, 600]
    assert evolving.novelty[1:].sum() > 0 == still.novelty[1:].sum() and still.persistent.min() > 0


def test_phylogenetic_diversity_is_that_of_phylotrackpy(run, program):
    run.save("run.pzr")
    program("export run.pzr phylogeny --one-parent --survivors --out tree.csv")
    theirs = Systematics(lambda taxon: taxon)
    theirs.load_from_file("tree.csv", "id", False)
    assert (
        run.metrics()["phylogenetic_diversity"]
        == theirs.get_phylogenetic_diversity()
        > run.population["protozoa"]
    )


def test_a_daughter_family_lies_inside_its_parent_and_a_small_one_counts_as_it():
    families = pd.DataFrame(
        [(0, 1, None, 10), (0, 2, None, 6), (5, 1, None, 8), (5, 3, 1, 1), (5, 4, 3, 7), (5, 5, None, 2)],
        columns=["cycle", "family", "parent_family", "living"],
    )
    bands = tidepool.muller_bands(families, most=3)
    assert list(bands.columns) == [0, 1, 4, 1, 2, 0]
    assert bands.to_numpy().tolist() == [[0, 5, 0, 5, 6, 0], [1, 4.5, 7, 4.5, 0, 1]]


def test_a_muller_plot_is_as_high_as_the_population(run):
    assert tidepool.muller(run, most=8).dataLim.ymax == run.history().protozoa.max()


def test_a_forager_beats_a_sitter_and_draws_with_its_own_copy():
    grazer = World("tsg", 1).genome(1).replace(spawn_factor=2)
    pen = {"settings": {"world.width": 60, "world.height": 60}, "cycles": 200}
    assert tidepool.compete(
        grazer.replace(tree="Rest"), grazer, "tsg", seeds=[1, 2], **pen
    ).share.tolist() == [0, 0]
    draws = tidepool.compete(grazer, grazer, "tsg", seeds=range(40), **{**pen, "cycles": 40})
    assert abs(draws.share.mean() - 0.5) < 3 * draws.share.sem() < 0.1


def test_knockouts_find_the_one_link_and_the_one_trait_that_make_it_fast():
    world = World("tsg", 1)
    founder = world.genome(1).replace(speed_factor=0.5, net=[("Bias", "Move Ahead", 2), ("Pain", "Rest", 1)])
    line = [founder, founder.replace(speed_factor=1, life_factor=1.5)]
    table = tidepool.knockouts(line, lambda genome: world.assay(genome)["speed"]).set_index(
        ["generation", "gene"]
    )
    assert table.query("effect != 0").index.tolist() == [
        (0, "Bias > Move Ahead"),
        (1, "Bias > Move Ahead"),
        (1, "speed_factor"),
    ]
    assert len(table) == 6 and table.loc[1].without["speed_factor"] == table.loc[0].intact.iloc[0]


def test_a_line_of_descent_ends_in_the_genome_of_its_organism(run):
    last = run.organisms().nlargest(1, "generation").iloc[0]
    line = run.descent(last.id)
    assert len(line) == last.generation + 1 and line.genome.iloc[-1] == run.genome(last.id)
