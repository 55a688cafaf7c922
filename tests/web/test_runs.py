"""The browser keeps every run whole, and the menu leads back to it."""

import re
import subprocess
from pathlib import Path

import pytest
from driver import SMALL, native_hash, tidepool

OLD = Path(__file__).parents[1] / "golden/v1/recordings/edited.pzr"
WITH_THE_STORE = """async () => {
    const answer = request => new Promise(done => { request.onsuccess = () => done(request.result) });
    const database = await answer(indexedDB.open('%s'));
    const transaction = database.transaction([...database.objectStoreNames], 'readwrite');
    const ended = new Promise(done => { transaction.oncomplete = done });
    const store = name => transaction.objectStore(name);
    const result = await (async () => { %s })();
    await ended;
    database.close();
    return result;
}"""
AGE_ALL_RUNS = """for (const stamp of await answer(store('listings').getAllKeys())) {
    const record = await answer(store('listings').get(stamp));
    store('listings').put({...record, json: record.json.replace(/"changed":[0-9.]+/, '"changed":1')}, stamp);
}"""


def in_the_store(tab, code, database="tidepool-runs"):
    return tab.page.evaluate(WITH_THE_STORE % (database, code))


def stored_bytes(tab):
    pieces = "await answer(store('pieces').getAll())"
    return in_the_store(tab, f"return ({pieces}).reduce((sum, piece) => sum + piece.length, 0)")


def limit_storage(tab, size):
    quota = {"origin": "/".join(tab.site.split("/")[:3]), "quotaSize": size}
    tab.page.context.new_cdp_session(tab.page).send("Storage.overrideQuotaForOrigin", quota)


def exported(recording, subject):
    return subprocess.run(["tidepool", "export", recording, subject], check=True, capture_output=True).stdout


def large(seed, cycle):
    return f"preset=small&seed={seed}&recording.checkpoint_interval=1&cycle={cycle}"


def edited(tab, parameters=f"{SMALL}&cycle=20"):
    tab.go(parameters).settle()
    tab.paint(70, 30)
    return tab.settle()


def test_a_run_survives_a_reload_with_its_past_and_goes_on_live(tab, tmp_path):
    tab.go(f"{SMALL}&cycle=200").hash_at(200)
    tab.key("ArrowRight")
    tab.hash_at(201)
    tab.key("Shift+ArrowLeft")
    tab.wait("it.kept == 101")
    tab.page.reload()
    assert (tab.hash_at(101), tab.rest()["end"]) == (native_hash(101), 201)
    tab.click_at(tab.within("timeline", 1, 0.5))
    tab.goes_on_from(201)
    assert tidepool("verify", tab.download(tmp_path, "Menu", "Save this run"))["last_cycle"] == 202


def test_a_playing_run_plays_on_after_a_reload_and_stays_one_whole_run(tab, tmp_path):
    edited(tab)
    tab.key("Space")
    kept = tab.wait("it.kept > 21 && it.kept")
    tab.page.reload()
    tab.wait("it.kept > argument + 20", kept)
    tab.key("Space")
    end = tab.settle()["cycle"]
    assert tidepool("verify", tab.download(tmp_path, "Menu", "Save this run"))["last_cycle"] == end
    assert in_the_store(tab, "return answer(store('outlines').count())") == 1


def test_a_reload_and_a_saved_file_keep_every_timeline_and_name_and_what_was_undone(tab, fresh, tmp_path):
    edited(tab)
    tab.step_back(3)
    tab.paint(60, 20)
    tab.click("Compare")
    x, y = tab.label("Show")["centre"]
    tab.click_at((x + 140, y))
    tab.page.keyboard.type(" <b>")
    tab.key("Enter")
    tab.key("Control+z")
    before = tab.settle("shown.cycle == 18")
    ends = [(timeline["name"], timeline["end"]) for timeline in before["timelines"]]
    assert ends == [("Original", 21), ("Branch 1 <b>", 18), ("Branch 1 <b>", 19)]

    tab.page.reload()
    assert (tab.settle(), tab.questions) == (before, [])
    other = fresh().go("preset=small&seed=2&cycle=0")
    other.settle()
    other.drop(tab.download(tmp_path, "Menu", "Save this run"))
    other.label("seed 1")
    assert other.settle("shown.seed == 1")["timelines"] == before["timelines"]
    tab.key("b")
    tab.click("Compare", "Bring back")
    assert tab.settle("shown.name == 'Branch 2'")["timelines"][2]["end"] == 19


def test_an_edited_run_outlasts_any_number_of_visits_and_tabs(tab):
    before = edited(tab)
    for seed in range(2, 7):
        other = tab.sibling().go(f"preset=small&seed={seed}&cycle=1")
        other.settle()
        other.page.close()
    tab.page.close()
    later = tab.sibling().go()
    later.label("This is the world of your last visit")
    assert later.settle()["seed"] == "6"
    later.click("Menu", "Recent runs", "Only runs with edits", "Resume")
    assert later.settle("shown.seed == 1") == before


def test_back_and_forward_lead_to_the_runs_that_were_left(tab):
    first = edited(tab)
    tab.enter("preset=small&seed=2&cycle=5")
    tab.settle("shown.seed == 2")
    tab.paint(50, 40)
    second = tab.settle()
    tab.click("Menu", "Start")
    tab.wait("document.title != 'Tidepool: seed 2'")
    for go, run in [(tab.page.go_back, second), (tab.page.go_back, first), (tab.page.go_forward, second)]:
        go()
        assert tab.settle(f"shown.seed == {run['seed']}") == run


@pytest.mark.parametrize("in_touch", [True, False], ids=["in touch", "out of touch"])
def test_a_duplicated_tab_becomes_a_run_of_its_own(tab, in_touch):
    if not in_touch:
        tab.page.context.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    before, twin = edited(tab), tab.duplicate()
    assert twin.settle() == before
    twin.paint(40, 10)
    tab.paint(50, 50)
    runs = [it.settle() for it in (tab, twin)]
    assert runs[0] != runs[1]
    for it, run in zip((tab, twin), runs, strict=True):
        it.page.reload()
        assert it.settle() == run


def test_a_run_that_is_deleted_goes_unless_a_tab_has_it_open(tab):
    before = edited(tab)
    other = tab.sibling().go("preset=small&seed=2&cycle=1")
    other.settle()
    key = tab.wait("it.run")
    other.click("Menu", "Recent runs", "Only runs with edits", "Delete", "Delete for good?")
    tab.wait("it.run != argument", key)
    tab.page.reload()
    assert tab.settle() == before
    tab.page.close()
    other.click("Delete", "Delete for good?")
    other.label("None of them has edits")
    assert in_the_store(other, "return answer(store('outlines').count())") == 1


def test_a_run_of_8_mb_survives_links_and_mistyped_links(tab):
    before = edited(tab, large(1, 400))
    assert stored_bytes(tab) > 8e6
    tab.enter("preset=smal")
    tab.page.reload()
    assert tab.settle() == before
    tab.enter("preset=small&seed=2&cycle=5")
    tab.settle("shown.seed == 2")
    tab.page.reload()
    tab.settle("shown.seed == 2")
    tab.page.go_back()
    assert tab.settle("shown.seed == 1") == before


def test_a_run_is_stored_again_after_its_connection_closes_or_its_storage_is_cleared(tab):
    tab.page.add_init_script("""const {transaction} = IDBDatabase.prototype;
        IDBDatabase.prototype.transaction = function (...given) {
            if (this.name == 'tidepool-runs') window.connection = this;
            return transaction.apply(this, given);
        }""")
    edited(tab)
    tab.page.evaluate("connection.close()")
    tab.paint(50, 40)
    before, size = tab.settle(), stored_bytes(tab)
    assert in_the_store(tab, "return answer(store('outlines').count())") == 1

    tab.page.evaluate("delete tidepool.kept")
    cleared = {"origin": "/".join(tab.site.split("/")[:3]), "storageTypes": "indexeddb"}
    tab.page.context.new_cdp_session(tab.page).send("Storage.clearDataForOrigin", cleared)
    tab.settle()
    tab.page.reload()
    assert (tab.settle(), stored_bytes(tab)) == (before, size)


def test_persistent_storage_is_asked_for_once_there_are_edits(tab):
    tab.page.add_init_script("window.asked = 0; navigator.storage.persist = async () => ++window.asked")
    tab.go(f"{SMALL}&cycle=20").settle()
    assert tab.page.evaluate("asked") == 0
    for x in (50, 60):
        tab.paint(x, 30)
    tab.settle()
    assert tab.page.evaluate("asked") == 1


def test_nearly_full_storage_still_keeps_the_edits(tab):
    limit_storage(tab, 1_000_000)
    before = edited(tab, large(1, 150))
    shown = tab.hash_at(151)
    assert "only the edits and timelines" in tab.label("The browser's storage is full")["text"]
    tab.page.reload()
    assert (tab.settle(), tab.hash_at(151), tab.questions) == (before, shown, [])


def test_old_runs_are_thinned_to_make_room_and_still_open(tab):
    limit_storage(tab, 6_000_000)
    before = edited(tab, large(1, 60))
    shown = tab.hash_at(61)
    assert 3.3e6 < stored_bytes(tab) < 5.7e6, "there must be room for one such run, and not for two"
    tab.enter("preset=small&seed=3&cycle=0")
    tab.settle("shown.seed == 3")
    in_the_store(tab, AGE_ALL_RUNS)
    tab.enter(large(2, 60))
    tab.label("To make room")
    tab.click("Menu", "Recent runs", "Only runs with edits", "Resume")
    assert (tab.settle("shown.seed == 1"), tab.hash_at(61)) == (before, shown)


def test_with_no_room_at_all_the_world_goes_on_and_leaving_its_edits_asks_first(tab, tmp_path):
    limit_storage(tab, 1)
    assert "storage is full" in tab.go(f"{SMALL}&cycle=20").label("This run cannot be kept")["text"]
    tab.goes_on_from(20)
    tab.paint(70, 30)
    shown = tab.hash_at(22)
    tab.enter("preset=small&seed=2&cycle=5")
    tab.click("Stay")
    tab.gone("Save your edits")
    tab.accepts = False
    tab.page.evaluate("setTimeout(() => location.reload())")
    tab.page.wait_for_timeout(1000)
    assert (tab.hash_at(22), tab.questions) == (shown, ["beforeunload"])
    saved = tab.download(tmp_path, "Menu", "Start", "Save and leave")
    assert (tidepool("verify", saved)["last_cycle"], tidepool("inspect", saved)["hash"]) == (22, shown)


def test_blocked_storage_gives_a_message_and_the_world_goes_on(tab):
    tab.page.add_init_script("""for (const name of ['indexedDB', 'localStorage'])
        Object.defineProperty(window, name, {get() { throw new DOMException('denied', 'SecurityError') }})""")
    assert "blocks it" in tab.go(f"{SMALL}&cycle=20").label("This run cannot be kept")["text"]
    tab.goes_on_from(20)


@pytest.mark.parametrize("spoilt", ["new Uint8Array(99)", "'nonsense'"])
def test_a_spoilt_store_still_gives_the_world_of_the_address(tab, spoilt):
    tab.go(f"{SMALL}&cycle=20").settle()
    in_the_store(tab, f"store('outlines').put({spoilt}, history.state)")
    tab.page.reload()
    tab.label("The last run cannot be read")
    tab.goes_on_from(20)


def test_what_version_0_1_0_stored_is_listed_and_opens_whole(tab, tmp_path):
    tab.page.route(re.compile("blank"), lambda route: route.fulfill(body="", content_type="text/html"))
    tab.page.goto(f"{tab.site}blank")
    tab.page.evaluate(
        """bytes => new Promise(done => {
            const opening = indexedDB.open('tidepool', 1);
            opening.onupgradeneeded = () => {
                const runs = opening.result.createObjectStore('runs');
                runs.put([new Uint8Array(bytes), 200, false, true], 1000);
                runs.put([new Uint8Array(bytes), 250, true, true], 2000);
            };
            opening.onsuccess = () => done();
        })""",
        list(OLD.read_bytes()),
    )
    old = {cycle: tidepool("inspect", OLD, "--cycle", cycle)["hash"] for cycle in (200, 250)}
    assert tab.go().hash_at(250) == old[250]
    tab.label("Rules version 1: snapshots only")
    tab.click("Menu", "Copy link")
    assert "a link would give another run" in tab.label("There is no link")["text"]
    tab.click("Recent runs", "Resume")
    assert tab.hash_at(200) == old[200]
    tab.settle()

    tab.page.reload()
    assert tab.hash_at(200) == old[200]
    assert in_the_store(tab, "return answer(store('runs').count())", "tidepool") == 0
    saved = tab.download(tmp_path, "Menu", "Save this run")
    for subject in ("history", "phylogeny"):
        assert exported(saved, subject) == exported(OLD, subject)
    tab.key("ArrowRight")
    assert tab.hash_at(250) == old[250]
    tab.key("ArrowRight")
    assert tab.settle("shown.cycle == 251")["name"] == "New rules from cycle 250"
