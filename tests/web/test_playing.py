"""The page loads, plays and answers to a mouse and to fingers."""

import csv
import gzip
import subprocess

import pytest
from driver import DIST, SMALL, Tab, launch, native_hash, serve, tidepool


def test_a_first_visit_opens_the_gallery_over_a_living_world_that_fills_the_window(tab):
    tab.go().control("swimmers")
    tab.click("Close")
    tab.wait("it.labels?.some(label => /^Cycle [0-9,]{2}/.test(label.text))")
    tab.key("Space")
    assert tab.rest()["cycle"] >= 10
    assert tab.page.is_hidden("#cover")
    tab.page.set_viewport_size({"width": 940, "height": 500})
    assert tab.page.locator("#world").bounding_box() == {"x": 0, "y": 0, "width": 940, "height": 500}
    tab.rest("status.timeline[2] <= 940 && status.timeline[3] <= 500")


# Jointed bodies are slow to draw with no GPU, so their worlds stop sooner.
@pytest.mark.parametrize(
    ("preset", "cycle"),
    [
        ("protozoa", 2000),
        ("tsg", 2000),
        ("creatures", 2000),
        ("swimmers", 300),
        ("ecosystem", 1000),
        ("chase", 300),
        ("trails", 300),
        ("challenge_hazard", 320),
    ],
)
def test_the_hash_in_the_page_is_the_native_one(tab, preset, cycle):
    tab.go(f"preset={preset}&seed=3&cycle={cycle}")
    assert tab.hash_at(cycle) == native_hash(cycle, preset=preset, seed=3)


def test_a_click_selects_an_organism_and_the_scrubber_seeks(tab, tmp_path):
    run, table = tmp_path / "run.pzr", tmp_path / "organisms.csv"
    tidepool("--headless", "--config", "small", "--seed", 1, "--cycles", 300, "--checkpoint", run)
    subprocess.run(["tidepool", "export", run, "organisms", "--out", table], check=True)
    rows = csv.DictReader(table.read_text().splitlines())
    organism = min(rows, key=lambda row: abs(float(row["x"]) - 48) + abs(float(row["y"]) - 36))

    tab.go(f"{SMALL}&cycle=300").hash_at(300)
    tab.click_at(tab.on_screen(int(float(organism["x"])) + 0.5, int(float(organism["y"])) + 0.5))
    assert tab.rest("status.selected != null")["selected"] == int(organism["id"])

    tab.drag(tab.within("timeline", 0.9, 0.5), tab.within("timeline", 0.25, 0.5))
    assert tab.hash_at(75) == native_hash(75)
    assert tab.download(tmp_path, "Export", "History").read_text().startswith("cycle,")


def test_one_finger_pans_and_two_zoom_on_a_phone(fresh):
    tab = fresh(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True)
    tab.go(f"{SMALL}&cycle=0").rest()
    # The bar takes its height in the first frames, and the view is fitted again.
    tab.label("Hint")
    tab.frames(6)
    before = tab.rest()
    session = tab.page.context.new_cdp_session(tab.page)
    x, y = tab.within("canvas", 0.5, 0.45)

    def gesture(*steps):
        kinds = ["touchStart"] + ["touchMove"] * (len(steps) - 1) + ["touchEnd"]
        for kind, fingers in zip(kinds, [*steps, []], strict=True):
            points = [{"id": finger, "x": x + across, "y": y} for finger, across in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            tab.frames()

    gesture(*([-apart, apart] for apart in range(40, 121, 20)))
    scale = before["points_per_cell"] * 3
    zoomed = tab.rest(f"Math.abs(status.points_per_cell / {scale} - 1) < 0.1")
    gesture(*([across] for across in range(0, 101, 20)))
    panned = tab.rest(f"Math.abs(status.origin[0] - {zoomed['origin'][0]} - 100) < 25")
    assert panned["selected"] is None
    assert tab.page.evaluate("visualViewport.scale") == 1


def test_the_menu_starts_a_preset_with_a_typed_seed_and_the_address_follows(tab):
    tab.go(f"{SMALL}&cycle=0").rest()
    tab.click("Menu", "challenge_pairs")
    x, y = tab.label("Seed")["centre"]
    tab.click_at((x + 80, y))
    tab.page.keyboard.type("77")
    tab.click("Start")
    tab.label("seed 77")
    tab.wait_for_a_cycle()
    tab.key("Home")
    assert tab.rest("status.cycle == 0 && status.end > 0")["hash"] == native_hash(
        0, preset="challenge_pairs", seed=77
    )
    assert "#preset=challenge_pairs&seed=77&rules=" in tab.page.url


def test_a_bar_shows_while_the_program_loads_and_a_failed_load_says_so(tab):
    held = []
    tab.page.route("**/*.wasm", lambda route: held.append(route))
    tab.page.goto(tab.site, wait_until="commit")
    tab.page.wait_for_selector("#progress")
    while not held:
        tab.page.wait_for_timeout(50)
    tab.page.unroute_all(behavior="ignoreErrors")
    tab.page.wait_for_selector("#cover", state="hidden")
    assert tab.page.evaluate("document.querySelector('#progress').value") == 1

    tab.page.route("**/*.wasm", lambda route: route.abort())
    tab.page.reload()
    tab.page.wait_for_selector("text=could not be loaded")
    tab.errors.clear()


def test_a_browser_without_webgl2_is_told_so(playwright, site):
    with launch(playwright, "--disable-webgl2") as browser:
        tab = Tab(browser.new_context(), site).go()
        tab.page.wait_for_selector("text=needs WebGL2")
        assert tab.page.is_hidden("#progress")
        assert tab.errors == []


def test_when_the_graphics_are_lost_the_page_says_so_and_a_reload_has_the_edited_run(tab):
    tab.go(f"{SMALL}&cycle=20").hash_at(20)
    tab.paint(70, 30)
    shown = tab.hash_at(21)
    context = "document.querySelector('#world').getContext('webgl2')"
    tab.page.evaluate(f"{context}.getExtension('WEBGL_lose_context').loseContext()")
    tab.page.wait_for_selector("text=Your run is kept")
    tab.page.reload()
    assert tab.hash_at(21) == shown != native_hash(21)


def test_chinese_letters_are_drawn_and_are_not_all_the_same_box(tab):
    tab.go(f"{SMALL}&cycle=0").rest()
    pictures = []
    for name in ("草原", "水母", "草原"):
        tab.enter(f"preset={name}")
        tab.wait("it.labels.some(label => label.text.includes(argument))", name)
        tab.page.wait_for_timeout(1000)
        tab.frames(10)
        x, y = tab.label("Cannot follow")["centre"]
        pictures.append(tab.page.screenshot(clip={"x": x - 200, "y": y - 50, "width": 400, "height": 70}))
        tab.click("OK")
    assert pictures[0] == pictures[2] != pictures[1]


def test_a_reload_keeps_the_selection(tab):
    tab.go(f"{SMALL}&cycle=60").hash_at(60)
    tab.click("Inspector", "Oldest")
    selected = tab.rest("status.selected != null")["selected"]
    tab.settle()
    tab.page.reload()
    assert tab.rest("status.selected != null")["selected"] == selected


def test_after_one_visit_the_page_opens_with_no_server(fresh):
    tab = fresh(service_workers="allow")
    with serve() as tab.site:
        tab.go(f"{SMALL}&cycle=20").hash_at(20)
        tab.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    assert tab.go("preset=small&seed=2&cycle=30").hash_at(30) == native_hash(30, seed=2)


@pytest.mark.parametrize("ratio", [2, 3])
def test_a_phone_names_its_kinds_and_a_held_finger_explains_a_button(playwright, site, ratio):
    phone = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
    with launch(playwright, f"--force-device-scale-factor={ratio}") as browser:
        tab = Tab(browser.new_context(device_scale_factor=ratio, **phone), site)
        tab.go(f"{SMALL}&cycle=20")
        _, top, _, bottom = tab.rest("status.cycle == 20 && status.canvas[2] == 390")["canvas"]
        assert bottom - top > 0.75 * 720
        assert tab.page.evaluate("document.querySelector('#world').width") == 390 * ratio
        tab.wait("it.labels.some(label => /^[0-9,]+ Protozoa/.test(label.text))")
        tab.tap("Step back")
        tab.label("1 behind the present")

        x, y = tab.place_of("Go to the start")
        session = tab.page.context.new_cdp_session(tab.page)
        session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        tab.label("Go to the start")
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        tab.frames()
        assert (tab.rest()["cycle"], tab.errors) == (19, [])


def test_the_program_is_under_8_mb_with_gzip():
    (program,) = DIST.glob("*.wasm")
    assert len(gzip.compress(program.read_bytes())) < 8_000_000
