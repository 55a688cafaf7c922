"""Works through the table of controls that the window's tests share."""

from pathlib import Path

KEYS = {
    "ctrl": "Control",
    "shift": "Shift",
    "Left": "ArrowLeft",
    "Right": "ArrowRight",
    "plus": "=",
    "minus": "-",
}


def act(tab, verb, what):
    match verb:
        case "key":
            tab.key("+".join(KEYS.get(key, key) for key in what.split("+")))
        case "hold":
            for way in (tab.page.keyboard.down, tab.page.keyboard.up):
                way(what)
                tab.frames()
        case "click":
            tab.click(what)
        case _:
            assert verb == "paint"
            tab.drag(tab.within("canvas", 0.35, 0.3), tab.within("canvas", 0.7, 0.6))


def test_every_control_in_the_table_does_what_the_manual_says(fresh):
    tab = fresh(viewport={"width": 1280, "height": 720})
    tab.go("preset=tsg&scale=0.15&seed=1&cycle=120").hash_at(120)
    lines = (Path(__file__).parents[1] / "controls.txt").read_text().splitlines()
    for line in (line for line in lines if line and not line.startswith("#")):
        print(line)
        action, _, outcome = line.partition(" | ")
        before = tab.rest()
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
