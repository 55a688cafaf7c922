"""The player's edits travel in links and files."""

import json

from driver import SMALL, native_hash, tidepool


def painted(tab):
    """Paints a wall at cycle 20, steps on, and gives the hash of cycle 21."""
    tab.go(f"{SMALL}&cycle=20").hash_at(20)
    tab.key("b")
    tab.click("Wall")
    tab.drag(tab.on_screen(70.5, 30.5), tab.on_screen(70.5, 45.5))
    tab.key("ArrowRight")
    assert tab.hash_at(21) != native_hash(21)
    return tab.hash_at(21)


def test_a_link_carries_what_was_painted_to_a_fresh_profile(fresh):
    tab = fresh()
    shown, link = painted(tab), tab.copy_link()
    assert "&edits=" in link
    assert fresh().follow(link).hash_at(21) == shown


def test_where_a_link_would_be_too_long_the_page_offers_the_recording(tab, tmp_path):
    dabs = [{"cycle": cycle, "brush": "food", "path": [[cycle % 90, 5]]} for cycle in range(1, 400)]
    (tmp_path / "busy.json").write_text(json.dumps({"preset": "small", "interventions": dabs}))
    tab.go(f"{SMALL}&cycle=0").rest()
    tab.drop(tmp_path / "busy.json")
    tab.wait("document.title != 'Tidepool: seed 1'")
    tab.wait_for_a_cycle()
    tab.key("Space")
    status = tab.rest("status.cycle > 0")
    tab.click("Menu", "Copy link")
    assert "a link holds 8000" in tab.label("There is no link")["text"]
    recording = tab.download(tmp_path, "Save the recording instead")
    assert tidepool("verify", recording)["last_cycle"] == status["cycle"]


def test_a_genome_saved_from_a_painted_world_is_kept_and_founds_a_native_one(tab, tmp_path):
    painted(tab)
    tab.click("Inspector", "Oldest", "Save genome")
    tab.label("Export file")
    tab.frames(10)
    # Each genome has such a button, and the user's own come first.
    button = tab.wait("it.labels.find(label => label.text == 'Export file')")
    genome = tab.download(tmp_path, then_at=button["centre"])
    kept = "Object.entries(localStorage).filter(([key]) => key.startsWith('tidepool/genome/'))"
    assert [text for _, text in tab.page.evaluate(kept)] == [genome.read_text()]

    founders = [{"genome": genome.name, "count": 7}]
    settings = tmp_path / "founded.json"
    settings.write_text(json.dumps({"preset": "small", "protozoa": {"founders": 0}, "founders": founders}))
    summary = tidepool("--headless", "--no-record", "--config", settings, "--cycles", 0)
    assert summary["population"]["protozoa"] == 7
