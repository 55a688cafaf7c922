"""A paused page draws nothing, and misses none of the input that wakes it."""

import pytest
from driver import SMALL, native_hash

NOTE_EACH_DRAW = """const gl = WebGL2RenderingContext.prototype, draw = gl.drawArraysInstanced;
    gl.drawArraysInstanced = function (...given) { window.drew = Date.now(); draw.apply(this, given) }"""


def pause(tab):
    tab.page.add_init_script(NOTE_EACH_DRAW)
    tab.go(f"{SMALL}&cycle=20").hash_at(20)
    return tab


def fall_asleep(tab):
    """Gives the time of its last frame."""
    return tab.wait("Date.now() - window.drew > 2000 && window.drew")


def test_a_paused_page_stops_drawing_and_a_key_wakes_it(tab):
    drew = fall_asleep(pause(tab))
    tab.key("ArrowRight")
    assert tab.hash_at(21) == native_hash(21)
    tab.wait("window.drew > argument", drew)


def test_a_click_that_wakes_the_page_counts(tab):
    tab.page.mouse.move(*pause(tab).place_of("Step forward"))
    # On a busy machine one frame can outlast a click, so it has several tries.
    for _ in range(8):
        drew = fall_asleep(tab)
        if tab.rest()["cycle"] > 20:
            return
        tab.page.mouse.down()
        tab.wait("window.drew > argument", drew)
        tab.page.mouse.up()
    pytest.fail("no click counted")


@pytest.mark.parametrize("device", ["Linux; Android 13", "X11; CrOS x86_64"])
def test_a_field_that_is_tapped_takes_what_any_keyboard_types(fresh, device):
    tab = pause(fresh(has_touch=True, user_agent=f"Mozilla/5.0 ({device})"))
    tab.tap("Menu")
    tab.place_of("Random")
    x, y = tab.label("Seed")["centre"]
    tab.page.touchscreen.tap(x + 50, y)
    # Only this opens a keyboard on the screen.
    tab.wait("document.activeElement.type == 'text'")
    keyboard, session = tab.page.keyboard, tab.page.context.new_cdp_session(tab.page)
    composition = {"text": "8", "selectionStart": 1, "selectionEnd": 1}
    for act, shown in [
        (lambda: keyboard.insert_text("4321"), "4321"),
        (lambda: keyboard.press("Backspace"), "432"),
        (lambda: keyboard.type("7"), "4327"),
        (lambda: session.send("Input.imeSetComposition", composition), "43278"),
        (lambda: keyboard.insert_text("89"), "432789"),
    ]:
        fall_asleep(tab)
        act()
        tab.wait("it.labels.some(label => label.text == argument)", shown)
    tab.tap("Start")
    tab.label("seed 432789")
    tab.wait("document.activeElement.id == 'world'")
