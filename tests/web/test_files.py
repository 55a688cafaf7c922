"""Files pass between the page and the desktop."""

from driver import SMALL, native_hash, tidepool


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
    tab.wait_for_a_cycle()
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
