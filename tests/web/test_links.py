"""An address takes the place of flags."""

from urllib.parse import quote

import pytest
from driver import SMALL, native_hash

MARKUP = "<img id=planted src=x onerror=alert(1)>"


def test_a_copied_link_reaches_the_same_hash_in_a_fresh_profile(fresh):
    tab = fresh().go("preset=tsg&seed=9&mutation_scale=2.5&set=world.width=120&cycle=150")
    tab.hash_at(150)
    tab.key("ArrowLeft")
    shown = tab.hash_at(149)
    changes = ["--set", "mutation_scale=2.5", "--set", "world.width=120"]
    assert shown == native_hash(149, *changes, preset="tsg", seed=9)
    link = tab.copy_link()
    assert link.startswith(f"{tab.site}#preset=tsg&seed=9&")
    assert fresh().follow(link).hash_at(149) == shown


def test_without_a_clipboard_the_link_is_in_the_address_bar(tab):
    tab.page.add_init_script("navigator.clipboard.writeText = () => Promise.reject(new Error('no'))")
    tab.go(f"{SMALL}&cycle=20").hash_at(20)
    tab.click("Menu", "Copy link")
    tab.label("The browser refused the clipboard")
    assert f"#{SMALL}&cycle=20&rules=" in tab.page.url


def test_a_link_from_other_rules_says_that_it_gives_another_run(tab):
    note = tab.go(f"{SMALL}&cycle=20&rules=1").label("The link was made under rules version 1")
    assert "this is another run" in note["text"]
    tab.goes_on_from(20)


def test_a_far_cycle_shows_progress_and_can_be_cancelled(tab):
    tab.go(f"{SMALL}&cycle=900000000").label("Going to cycle 900,000,000")
    first = tab.label("At cycle")["text"]
    tab.wait("it.labels.some(({text}) => text.startsWith('At cycle') && text != argument)", first)
    tab.click("Cancel")
    reached = tab.rest()
    assert 0 < reached["cycle"] == reached["end"] < 900_000_000
    tab.gone("Going to cycle")


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ("seed=minus", "`seed`: expected a whole number"),
        ("world.widht=9", "did you mean `world.width`?"),
        ("world.width=4000&world.height=4000", "over the page's limit"),
        ("edits=%%%", "`edits`: they are garbled"),
        ("seed=" + "1" * 100_000, "over the limit of 8000"),
        (f"preset={quote(MARKUP)}", MARKUP),
    ],
    ids=["seed", "key", "vast", "edits", "long", "markup"],
)
def test_a_bad_link_gives_a_message_as_text_and_the_world_goes_on(tab, parameters, cause):
    tab.go(f"{SMALL}&cycle=20").hash_at(20)
    tab.page.evaluate("parameters => { location.hash = parameters }", parameters)
    assert cause in tab.label("Cannot follow the link")["text"]
    assert tab.page.locator("#planted").count() == 0
    tab.goes_on_from(20)


def test_a_first_visit_by_a_bad_link_still_gets_a_world(tab):
    assert MARKUP in tab.go(f"{quote(MARKUP)}=1").label("Cannot follow the link")["text"]
    assert tab.page.locator("#planted").count() == 0
    tab.wait_for_a_cycle()


def test_a_link_pasted_into_an_open_tab_is_followed(tab):
    tab.go(f"{SMALL}&cycle=20").hash_at(20)
    tab.page.evaluate("location.hash = 'preset=small&seed=2&cycle=30'")
    assert tab.hash_at(30) == native_hash(30, seed=2)
