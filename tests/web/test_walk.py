"""Whatever a player does in the browser, no edited run is lost. TIDEPOOL_WALKS asks for more walks."""

import itertools
import os
import random

import pytest

ACTIONS = {"edit": 8, "branch": 3, "undo": 2, "link": 3, "page": 1, "typo": 2, "back": 4, "reload": 3}
ACTIONS |= {"tab": 1, "duplicate": 2, "close": 1}
MOST_TABS = 3


class Walk:
    def __init__(self, tab, chance):
        self.chance, self.seeds, self.made = chance, itertools.count(1), set()
        # For each tab, the seeds of the entries in its history, up to the one that is shown.
        self.tabs = {}
        self.open(tab)
        self.edit(tab)

    def parameters(self, tab):
        self.tabs.setdefault(tab, []).append(next(self.seeds))
        return f"preset=small&seed={self.tabs[tab][-1]}&cycle=10"

    def shown(self, tab):
        """It does not wait for the store, so that the next action races with the write."""
        seed = self.tabs[tab][-1]
        return tab.wait(f"it.shown?.seed == {seed} && history.state && it.shown")

    def note(self, tab):
        shown = self.shown(tab)
        self.made |= {
            (shown["seed"], it["end"], tuple(it["edits"])) for it in shown["timelines"] if it["edits"]
        }

    def open(self, tab):
        tab.go(self.parameters(tab))

    def edit(self, tab):
        self.shown(tab)
        tab.paint(self.chance.randrange(45, 85), self.chance.randrange(20, 50))
        self.note(tab)

    def branch(self, tab):
        tab.step_back(2)
        self.edit(tab)

    def undo(self, tab):
        self.edit(tab)
        cycle = self.shown(tab)["cycle"]
        tab.key("Control+z")
        tab.wait(f"it.shown.cycle == {cycle - 1}")
        self.edit(tab)

    def link(self, tab):
        tab.enter(self.parameters(tab))
        self.edit(tab)

    def page(self, tab):
        self.open(tab)
        self.edit(tab)

    def typo(self, tab):
        self.tabs[tab].append(self.tabs[tab][-1])
        tab.enter(f"preset=smal{next(self.seeds)}")
        tab.label("Cannot follow the link")
        tab.click("OK")

    def back(self, tab):
        if len(self.tabs[tab]) > 1:
            self.tabs[tab].pop()
            tab.page.go_back()
            tab.settle(f"shown.seed == {self.tabs[tab][-1]}")

    def reload(self, tab):
        before = self.shown(tab)
        tab.page.reload()
        assert self.shown(tab) == before

    def tab(self, tab):
        self.page(tab.sibling())

    def duplicate(self, tab):
        tab.settle()
        twin = tab.duplicate()
        self.tabs[twin] = self.tabs[tab][-1:]
        self.edit(twin)
        tab.settle()

    def close(self, tab):
        if len(self.tabs) > 1:
            del self.tabs[tab]
            tab.close()

    def take(self, action):
        if len(self.tabs) > MOST_TABS:
            self.close(next(iter(self.tabs)))
        tab = self.chance.choice(list(self.tabs))
        print(action, self.tabs[tab])
        self.shown(tab)
        getattr(self, action)(tab)


def reachable(tab):
    """Every edited run that the menu lists, as it is once it has been opened."""
    tab.page.set_viewport_size({"width": 900, "height": 1400})
    tab.go("preset=small&seed=0&cycle=0").settle()
    tab.click("Menu", "Recent runs", "Only runs with edits")
    tab.label("Resume")
    tab.frames()
    buttons = tab.wait("it.labels.filter(label => label.text == 'Resume')")
    keys, runs = {tab.wait("it.run")}, []
    for _ in buttons:
        # Opening a run can move it to the top of the list, which leaves the later ones where they are.
        tab.click_at(
            tab.wait("it.labels.filter(label => /^(Resume|Shown)$/.test(label.text))")[len(runs)]["centre"]
        )
        keys.add(tab.wait("!argument.includes(it.run) && it.run", list(keys)))
        runs.append(tab.settle())
        tab.click("Menu", "Recent runs", "Only runs with edits")
        tab.label("Shown")
    return runs


@pytest.mark.parametrize("seed", range(int(os.environ.get("TIDEPOOL_WALKS", "1"))))
def test_after_a_random_walk_every_edited_run_is_still_reachable(tab, seed):
    chance = random.Random(seed)
    actions = [action for action, count in ACTIONS.items() for _ in range(count)]
    chance.shuffle(actions)
    walk = Walk(tab, chance)
    for action in actions:
        walk.take(action)
    for it in walk.tabs:
        it.close()

    kept = [(run["seed"], timeline) for run in reachable(tab.sibling()) for timeline in run["timelines"]]
    for world, end, edits in walk.made:
        assert any(
            seed == world and it["end"] >= end and tuple(it["edits"][: len(edits)]) == edits
            for seed, it in kept
        ), f"seed {world} is lost as it was at cycle {end}, with {len(edits)} edits"
    assert len(walk.made) > 20
