"""Works through the tables in tests/controls, which the window's tests share."""

import re
from pathlib import Path

import pytest

TABLES = Path(__file__).parents[1] / "controls"
KEYS = {
    "ctrl": "Control",
    "shift": "Shift",
    "Left": "ArrowLeft",
    "Right": "ArrowRight",
    "Up": "ArrowUp",
    "Down": "ArrowDown",
    "Return": "Enter",
    "bracketleft": "[",
    "bracketright": "]",
    "space": "Space",
    "plus": "=",
    "minus": "-",
}


def place(tab, text):
    words = text[1:].split(" ", 2)
    match text[0]:
        case "@":
            return tab.within(words[0], float(words[1]), float(words[2]))
        case "+":
            tab.label(words[2])
            tab.page.wait_for_timeout(600)
            x, y = tab.label(words[2])["centre"]
            return x + float(words[0]), y + float(words[1])
        case "=":
            x, y = tab.place_of(text[1:])
            boxes = [it["centre"] for it in tab.wait("it.labels") if re.fullmatch(r"-?[\d.]+%?", it["text"])]
            return min((it for it in boxes if abs(it[1] - y) < 6), key=lambda it: abs(it[0] - x))
    return tab.place_of(text)


def act(tab, verb, what):
    match verb:
        case "key":
            tab.key("+".join(KEYS.get(key, key) for key in what.split("+")))
        case "hold":
            for way in (tab.page.keyboard.down, tab.page.keyboard.up):
                way(what)
                tab.frames()
        case "type":
            tab.page.keyboard.type(what)
            tab.frames()
        case "click":
            tab.click_at(place(tab, what))
        case "double":
            point = place(tab, what)
            tab.page.mouse.move(*point)
            tab.frames()
            tab.page.mouse.dblclick(*point)
        case "scroll" | "scroll-down":
            tab.page.mouse.move(*place(tab, what))
            tab.frames()
            tab.page.mouse.wheel(0, -300 if verb == "scroll" else 600)
        case "open":
            file, button = what.split(" ", 1)
            with tab.page.expect_file_chooser() as chooser:
                tab.click_at(place(tab, button))
            chooser.value.set_files(TABLES / file)
        case "drag":
            x, y = place(tab, what)
            tab.drag((x, y), (x + 40, y))
        case _:
            assert verb == "paint"
            tab.drag(tab.within("canvas", 0.35, 0.3), tab.within("canvas", 0.7, 0.6))


@pytest.mark.parametrize("table", sorted(TABLES.glob("*.txt")), ids=lambda it: it.stem)
def test_every_control_in_the_table_does_what_the_manual_says(fresh, table):
    world, *lines = (line for line in table.read_text().splitlines() if line and not line.startswith("#"))
    _, preset, scale, cycle = world.split()
    tab = fresh(viewport={"width": 1280, "height": 720})
    tab.go(f"preset={preset}&scale={scale}&seed=1&cycle={cycle}").hash_at(int(cycle))
    for line in lines:
        print(line)
        action, _, outcome = line.partition(" | ")
        before = tab.wait("it.status")
        act(tab, *action.partition(" ")[::2])
        match outcome.partition(" "):
            case ("see", _, text):
                tab.label(text)
            case ("gone", _, text):
                tab.gone(text)
            case ("moves", _, field):
                tab.wait(f"JSON.stringify(it.status.{field}) != JSON.stringify(argument)", before[field])
            case _:
                assert outcome == ""
