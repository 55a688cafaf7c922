"""Files pass between the page and the desktop, and the last run stays in the browser."""

import pytest
from driver import SMALL, Tab, native_hash, tidepool


def test_a_downloaded_recording_passes_native_verify_and_its_settings_give_the_same_run(tab, tmp_path):
    shown = tab.go("preset=creatures&seed=4&mutation_scale=2&cycle=300").hash_at(300)
    recording = tab.download(tmp_path, "Menu", "Save this run")
    assert tidepool("verify", recording)["last_cycle"] == 300
    found = tidepool("inspect", recording)
    assert (found["hash"], found["complete"]) == (shown, True)
    settings = tab.download(tmp_path, "Menu", "Save its settings")
    assert native_hash(300, preset=settings, seed=4) == shown


def test_a_native_recording_opens_in_the_page(tab, tmp_path):
    path = tmp_path / "native.pzr"
    summary = tidepool("--headless", "--config", "tsg", "--seed", 5, "--cycles", 400, "--checkpoint", path)
    tab.go(f"{SMALL}&cycle=0").rest()
    tab.upload(path)
    tab.label("seed 5")
    tab.key("End")
    assert tab.hash_at(400) == summary["hash"]


def test_a_dropped_settings_file_starts_its_world(tab, tmp_path):
    path = tmp_path / "narrow.json"
    path.write_text('{"preset": "small", "world": {"width": 64}}')
    tab.go(f"{SMALL}&cycle=0").rest()
    tab.drop(path)
    seed = tab.wait("location.hash.match(/seed=([0-9]+)&world.width=64/)?.[1]")
    tab.key("Home")
    assert tab.rest("status.cycle == 0 && status.end > 0")["hash"] == native_hash(0, preset=path, seed=seed)


def test_a_bad_or_oversized_upload_gives_a_message_and_the_world_goes_on(tab, tmp_path):
    tab.go(f"{SMALL}&cycle=20").hash_at(20)
    for name, contents, cause in [
        ("noise.pzr", bytes(range(256)), "not a Tidepool recording"),
        ("empty.pzr", b"", "the file is empty"),
        ("typo.ron", b"(world: (widht: 9))", "did you mean `world.width`?"),
        ("long.json", b" " * (2 << 20), "over the limit"),
        ("vast.ron", b"(world: (width: 4000, height: 4000))", "over the page's limit of 1048576 cells"),
        ("huge.pzr", None, "over the page's limit of 256 MiB"),
    ]:
        with (tmp_path / name).open("wb") as file:
            file.truncate((256 << 20) + 1) if contents is None else file.write(contents)
        tab.drop(tmp_path / name)
        assert cause in tab.label(f"Cannot open {name}")["text"]
    tab.goes_on_from(20)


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


def test_each_tab_keeps_its_own_run_and_a_new_visit_gets_the_latest(tab):
    tab.go(f"{SMALL}&cycle=20").wait("it.kept == 20")
    other = Tab(tab.page.context, tab.site).go("preset=small&seed=2&cycle=30")
    other.wait("it.kept == 30")
    other.page.close()
    tab.page.reload()
    assert tab.hash_at(20) == native_hash(20)
    later = Tab(tab.page.context, tab.site).go()
    assert later.hash_at(30) == native_hash(30, seed=2)
    later.label("This is the world of your last visit")


def test_full_storage_gives_a_message_and_the_world_goes_on(tab):
    quota = {"origin": "/".join(tab.site.split("/")[:3]), "quotaSize": 20_000}
    tab.page.context.new_cdp_session(tab.page).send("Storage.overrideQuotaForOrigin", quota)
    assert "storage is full" in tab.go(f"{SMALL}&cycle=400").label("This run cannot be kept")["text"]
    tab.goes_on_from(400)


def test_blocked_storage_gives_a_message_and_the_world_goes_on(tab):
    tab.page.add_init_script("""for (const name of ['indexedDB', 'localStorage'])
        Object.defineProperty(window, name, {get() { throw new DOMException('denied', 'SecurityError') }})""")
    assert "blocks it" in tab.go(f"{SMALL}&cycle=20").label("This run cannot be kept")["text"]
    tab.goes_on_from(20)


@pytest.mark.parametrize("stored", ["[new Uint8Array(99), 5, true, false]", "'nonsense'"])
def test_a_spoilt_store_still_gives_the_world_of_the_address(tab, stored):
    tab.go(f"{SMALL}&cycle=20").wait("it.kept == 20")
    tab.page.evaluate(f"""new Promise(done => {{
        indexedDB.open('tidepool').onsuccess = ({{target}}) => {{
            const writing = target.result.transaction('runs', 'readwrite');
            writing.objectStore('runs').put({stored}, history.state);
            writing.oncomplete = () => done();
        }};
    }})""")
    tab.page.reload()
    tab.goes_on_from(20)
