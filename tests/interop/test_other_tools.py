"""Tidepool's files, read by the tools that researchers use. `tidepool` must be on the PATH."""

import json
import math
import os
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import alifedata_phyloinformatics_convert as apc
import dendropy
import pandas as pd
import pytest
from ALifeStdDev import phylogeny as alife
from Bio import Phylo
from phylotrackpy.systematics import Systematics

ROOT = Path(__file__).parents[2]
NASTY = """=1+1, "two" it's <script>alert(1)<script> (a:b);"""
RUNS = {"small": 900, "tsg": 300, "creatures": 600}


def run(*command, **options):
    return subprocess.run(
        [str(part) for part in command], check=True, capture_output=True, text=True, timeout=600, **options
    ).stdout


@pytest.fixture(scope="module", params=RUNS)
def recording(request, tmp_path_factory):
    path = tmp_path_factory.mktemp(request.param) / f"{NASTY}.pzr"
    flags = ["--config", request.param, "--seed", 1, "--cycles", RUNS[request.param]]
    return path, json.loads(run("tidepool", "--headless", "--json", "--checkpoint", path, *flags))


def export(recording, subject, *flags, name="table.csv"):
    out = recording[0].with_name(name)
    run("tidepool", "export", recording[0], subject, "--out", out, *flags)
    return out


def test_pandas_finds_the_same_counts_in_summary_history_organisms_and_phylogeny(recording):
    summary = recording[1]
    history, organisms, phylogeny = (
        pd.read_csv(export(recording, subject)) for subject in ["history", "organisms", "phylogeny"]
    )
    last = history.iloc[-1]
    survivors = phylogeny[phylogeny.destruction_time == math.inf]
    assert summary["births"] > 0
    assert (last.cycle, last.births, last.deaths) == (summary["cycles"], summary["births"], summary["deaths"])
    for kind, count in summary["population"].items():
        assert last[kind] == count == (organisms.kind == kind).sum() == (survivors.kind == kind).sum()
    assert (phylogeny.ancestor_list != "[none]").sum() == summary["births"]
    assert (phylogeny.destruction_time < math.inf).sum() == summary["deaths"]
    assert organisms.family.nunique() == last.families
    assert organisms.drop(columns=["net", "strain"]).notna().all().all()
    assert (organisms.net.isna() == (organisms.net_size == 0)).all()
    assert last.mean_size == pytest.approx(organisms["size"].mean())
    pd.testing.assert_frame_equal(
        pd.read_csv(export(recording, "organisms", name="a.tsv"), sep="\t"), organisms
    )
    assert list(pd.read_json(export(recording, "organisms", name="table.json")).id) == list(organisms.id)


def parents(ancestor_list):
    return [] if ancestor_list == "[none]" else json.loads(ancestor_list)


def counts(recording):
    """The ids of the living, and how many founders and how many organisms there have been."""
    summary, living = recording[1], set(pd.read_csv(export(recording, "organisms")).id)
    lives = len(living) + summary["deaths"]
    assert living
    return living, lives - summary["births"], lives


def test_phylotrackpy_finds_every_founder_survivor_and_ancestor(recording):
    living, founders, lives = counts(recording)
    tree = Systematics(str)
    tree.load_from_file(str(export(recording, "phylogeny", "--one-parent")), "id", assume_leaves_extant=False)
    assert {taxon.get_id() for taxon in tree.get_active_taxa()} == living
    assert (tree.get_num_roots(), tree.get_num_taxa()) == (founders, lives)

    pruned = Systematics(str)
    pruned.load_from_file(str(export(recording, "phylogeny", "--one-parent", "--survivors")), "id")
    organisms = pd.read_csv(export(recording, "organisms"))
    assert (pruned.get_num_active(), pruned.get_num_roots()) == (len(living), organisms.founder.nunique())
    assert pruned.get_max_depth() == organisms.generation.max()


@pytest.mark.parametrize(
    ("name", "flags", "alive"),
    [("a.csv", [], {"not_destroyed_value": math.inf}), ("a.json", ["--format", "alife-json"], {})],
)
def test_alifestddev_finds_every_founder_survivor_and_parent(recording, name, flags, alive):
    living, founders, lives = counts(recording)
    graph = alife.load_phylogeny_to_networkx(str(export(recording, "phylogeny", *flags, name=name)))
    assert (alife.get_num_roots(graph), len(graph)) == (founders, lives)
    assert set(alife.get_extant_taxa_ids(graph, **alive)) == living
    assert set(alife.get_extant_taxa_ids(graph, time=recording[1]["cycles"])) == living
    table = pd.read_csv(export(recording, "phylogeny"))
    assert set(graph.edges) == {
        (it, life.id) for life in table.itertuples() for it in parents(life.ancestor_list)
    }


def test_biopython_reads_every_label_as_a_name_and_none_as_a_confidence(recording):
    _, founders, lives = counts(recording)
    numbered = recording[0].with_name("1e3.pzr")
    shutil.copy(recording[0], numbered)
    for source, name in [(recording, NASTY), ((numbered,), "run 1e3")]:
        root = Phylo.read(export(source, "phylogeny", name="tree.nwk"), "newick").root
        clades = list(root.find_clades(order="level"))
        assert (root.name, len(root.clades)) == (name, founders)
        assert sorted(int(clade.name.removeprefix("id")) for clade in clades[1:]) == list(range(1, lives + 1))
        assert all(clade.confidence is None for clade in clades)


@pytest.mark.parametrize(("name", "read"), [("a.csv", pd.read_csv), ("a.json", pd.read_json)])
def test_the_alife_converter_reads_the_phylogeny(recording, name, read):
    whole = read(export(recording, "phylogeny", name=name))
    graph = apc.alife_dataframe_to_networkx_digraph(whole)
    assert graph.number_of_nodes() == len(whole)
    assert graph.number_of_edges() == sum(len(parents(it)) for it in whole.ancestor_list)

    pruned = read(export(recording, "phylogeny", "--one-parent", "--survivors", name=name))
    trees = apc.alife_dataframe_to_dendropy_trees(pruned)
    assert len(trees) == pd.read_csv(export(recording, "organisms")).founder.nunique()
    assert sum(len(tree.nodes()) for tree in trees) == len(pruned) < len(whole)


def test_dendropy_reads_the_newick_tree_and_its_name_stays_text(recording):
    table = pd.read_csv(export(recording, "phylogeny", "--one-parent")).set_index("id")
    newick = export(recording, "phylogeny", name="tree.nwk")
    tree = dendropy.Tree.get(path=newick, schema="newick", suppress_leaf_node_taxa=True)
    assert tree.seed_node.label == NASTY
    assert len(tree.nodes()) == len(table) + 1
    for node in tree.nodes()[1:]:
        above = [] if node.parent_node is tree.seed_node else [int(node.parent_node.label.removeprefix("id"))]
        life = table.loc[int(node.label.removeprefix("id"))]
        assert parents(life.ancestor_list) == above
        assert node.edge_length == life.origin_time - sum(table.origin_time[parent] for parent in above)


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    vary = {"world.pools.enabled": [False, True], "mutation_scale": {"from": 0, "to": 2, "steps": 3}}
    plan = {"name": NASTY, "preset": "small", "vary": vary, "replicates": 3, "cycles": 300}
    (folder / "plan.json").write_text(json.dumps(plan))
    run("tidepool", "sweep", "plan.json", "--out", "whole", cwd=folder)
    return folder


def results(folder):
    return pd.read_csv(folder / "results.csv").drop(columns="seconds")


def test_pandas_reads_a_sweep_and_its_name_stays_text(sweep):
    table = results(sweep / "whole")
    assert list(table.run) == list(range(18))
    assert set(table.sweep) == {"'" + NASTY}
    assert table.groupby(["world.pools.enabled", "mutation_scale"]).size().eq(3).all()
    assert pd.read_csv(sweep / "whole" / table.history[5]).families.iloc[-1] == table.families[5]


def test_three_shards_under_gnu_parallel_equal_one_process(sweep):
    command = "tidepool sweep plan.json --out parallel --shard {}/3 --threads 1"
    run("parallel", "--will-cite", "--jobs", 3, command, ":::", 1, 2, 3, cwd=sweep)
    pd.testing.assert_frame_equal(results(sweep / "parallel"), results(sweep / "whole"))


def test_the_slurm_script_covers_the_plan_given_the_variables_of_a_job_array(sweep):
    for task in ["1", "2"]:
        variables = {**os.environ, "SLURM_ARRAY_TASK_ID": task, "SLURM_ARRAY_TASK_MAX": "2"}
        run("bash", ROOT / "examples/sweep.slurm", "plan.json", "slurm", cwd=sweep, env=variables)
    pd.testing.assert_frame_equal(results(sweep / "slurm"), results(sweep / "whole"))


class Page(HTMLParser):
    """A report as Chromium understood it."""

    def __init__(self, source, folder):
        super().__init__()
        self.tags, self.heading, self.addresses = [], "", []
        run("tidepool", "report", source, "--out", folder / "report.html")
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        flags += " --disable-component-update --disable-sync" + (" --no-sandbox" if os.geteuid() == 0 else "")
        browser = [shutil.which("chromium"), *flags.split(), f"--user-data-dir={folder / 'profile'}"]
        self.feed(run(*browser, "--dump-dom", (folder / "report.html").as_uri()))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        if self.tags[-1:] == ["h1"]:
            self.heading += data


def test_chromium_shows_the_report_of_a_run_offline_with_its_name_as_text(recording, tmp_path):
    page = Page(recording[0], tmp_path)
    assert page.heading == NASTY
    assert "script" not in page.tags
    assert len(page.addresses) >= 3
    assert all(address.startswith("data:image/png") for address in page.addresses)
    assert page.tags.count("svg") > 5


def test_chromium_shows_the_report_of_a_sweep_with_its_name_as_text(sweep, tmp_path):
    page = Page(sweep / "whole", tmp_path)
    assert page.heading == NASTY
    assert "script" not in page.tags
    assert (page.tags.count("h2"), page.addresses) == (3, [])
    over_time = 6
    assert page.tags.count("circle") == 6 * (page.tags.count("svg") - over_time) > 0
