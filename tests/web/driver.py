"""Drives the page in Chromium as a player would. With `debug`, the page says what it shows."""

import functools
import json
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

DIST = Path(os.environ.get("TIDEPOOL_DIST", Path(__file__).parents[2] / "dist"))
SUB_PATH = "/some/where/"
# Only a hang should reach this, however slow the machine.
PATIENCE_MS = int(os.environ.get("TIDEPOOL_PATIENCE_MS", "300000"))
FLAGS = [
    # The system's own driver. With no GPU that is Mesa's, which takes half the time of Chromium's.
    "--use-angle=gl-egl",
    "--ignore-gpu-blocklist",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SMALL = "preset=small&seed=1"


def tidepool(*arguments):
    """Runs the native program, which must be on the PATH, and gives the JSON that it prints."""
    command = ["tidepool", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True, text=True, timeout=600).stdout)


@functools.cache
def native_hash(cycles, *flags, preset="small", seed=1):
    world = ["--config", preset, "--seed", seed, "--cycles", cycles, *flags]
    summary = tidepool("--headless", "--no-record", *world)
    assert summary["cycles"] == cycles
    return summary["hash"]


class StaticHost(SimpleHTTPRequestHandler):
    """It sends no special header, and has nothing outside the sub-path."""

    def translate_path(self, path):
        name = path.split("?")[0].removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "elsewhere"
        return super().translate_path(f"/{name}")

    def log_message(self, *_):
        pass


@contextmanager
def serve():
    """Gives the address of the page."""
    assert (DIST / "index.html").exists(), "run `trunk build --release` first"
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(StaticHost, directory=DIST))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
    server.shutdown()
    server.server_close()


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[*FLAGS, *flags])


class Tab:
    def __init__(self, profile, site):
        self.site, self.page, self.errors, self.requests = site, profile.new_page(), [], []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.questions, self.accepts = [], True
        self.page.on("dialog", self.answer)

    def answer(self, dialog):
        self.questions.append(dialog.type)
        dialog.accept() if self.accepts else dialog.dismiss()

    def sibling(self):
        """Another tab of the same profile, whose errors count as this one's."""
        other = Tab(self.page.context, self.site)
        other.errors, other.requests = self.errors, self.requests
        return other

    def duplicate(self):
        """As the browser's own command does: the same address, and the same state in its history."""
        twin, state = self.sibling(), json.dumps(self.page.evaluate("history.state"))
        twin.page.add_init_script(f"""if (!sessionStorage.copied) history.replaceState({state}, '');
            sessionStorage.copied = true""")
        twin.page.goto(self.page.url)
        return twin

    def close(self):
        with self.page.expect_event("close"):
            self.page.close(run_before_unload=True)

    def enter(self, parameters):
        """Puts a link in the address bar that does not load the page again."""
        self.page.evaluate("parameters => { location.hash = parameters }", parameters)

    def go(self, parameters=""):
        self.page.goto(f"{self.site}?debug&{parameters}")
        return self

    def follow(self, link):
        self.page.goto(link.replace("#", "?debug#"))
        return self

    def wait(self, expression, argument=None):
        """Waits for `expression` of `it`, what the page has told, and gives its value."""
        stopped = "!document.querySelector('#afresh').hidden"
        check = f"""argument => {{
            if ({stopped}) throw new Error(document.querySelector('#message').textContent);
            const it = window.tidepool ?? {{}};
            return {expression};
        }}"""
        return self.page.wait_for_function(check, arg=argument, polling=100).json_value()

    def rest(self, condition="true"):
        """Waits until the game is at rest with a `status` that meets `condition`, and gives that."""
        return self.wait(f"(status => status && ({condition}) && status)(it.status)")

    def settle(self, condition="true"):
        """Waits until the run is at rest and stored, with a `shown` that meets `condition`, and gives that."""
        stored = "it.kept == shown.cycle && it.run == history.state"
        return self.wait(f"(shown => shown && {stored} && ({condition}) && shown)(it.shown)")

    def wait_for_a_cycle(self):
        """A new world shows before it has played any."""
        self.wait("it.labels.some(label => /^Cycle [1-9]/.test(label.text))")

    def hash_at(self, cycle):
        return self.rest(f"status.cycle == {cycle}")["hash"]

    def label(self, start):
        """Waits for a text on the canvas that begins with `start`, and gives the topmost."""
        return self.wait("it.labels?.findLast(label => label.text.startsWith(argument))", start)

    def gone(self, start):
        self.wait("!it.labels.some(label => label.text.startsWith(argument))", start)

    def frames(self, count=3):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def click_at(self, point):
        self.page.mouse.move(*point)
        self.frames()
        self.page.mouse.click(*point)
        self.frames()

    def control(self, name):
        """Waits for a control whose accessible name begins with `name`, and gives the topmost."""
        return self.wait("it.labels?.findLast(label => label.name?.startsWith(argument))", name)

    def place_of(self, name):
        self.control(name)
        # What has just appeared may still be finding its place.
        self.page.wait_for_timeout(600)
        self.frames()
        return self.control(name)["centre"]

    def click(self, *names):
        for name in names:
            self.click_at(self.place_of(name))

    def tap(self, *names):
        for name in names:
            self.page.touchscreen.tap(*self.place_of(name))
            self.frames()

    def type_in(self, hint, text):
        self.click_at(self.label(hint)["centre"])
        self.page.keyboard.type(text)
        self.frames()

    def key(self, key):
        self.page.keyboard.press(key)
        self.frames()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.frames()
        self.page.mouse.down()
        for share in (0, 0.3, 0.6, 1):
            self.page.mouse.move(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))
            self.frames()
        self.page.mouse.up()
        self.frames()

    def within(self, rectangle, across, down):
        left, top, right, bottom = self.rest()[rectangle]
        return left + (right - left) * across, top + (bottom - top) * down

    def on_screen(self, x, y):
        status = self.rest()
        (left, bottom), scale = status["origin"], status["points_per_cell"]
        return left + x * scale, bottom - y * scale

    def paint(self, x, y):
        """Dabs a wall, and steps on so that the world has been through it."""
        if not self.wait("it.labels && [it.labels.some(label => label.text.startsWith('Right-drag'))]")[0]:
            self.key("b")
            self.click("Wall")
        before = self.wait("it.shown")
        self.click_at(self.on_screen(x + 0.5, y + 0.5))
        self.wait("JSON.stringify(it.shown.timelines) != JSON.stringify(argument)", before["timelines"])
        self.key("ArrowRight")
        self.wait("it.shown.cycle == argument", before["cycle"] + 1)

    def step_back(self, cycles):
        for _ in range(cycles):
            cycle = self.wait("it.shown")["cycle"]
            self.key("ArrowLeft")
            self.wait("it.shown.cycle == argument", max(cycle - 1, 0))

    def download(self, folder, *clicks, then_at=None):
        with self.page.expect_download() as started:
            self.click(*clicks)
            if then_at:
                self.click_at(then_at)
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def upload(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.click("Menu", "Open a file")
        chooser.value.set_files(path)

    def drop(self, *paths):
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 500, "y": 300, "data": data})

    def copy_link(self):
        self.click("Menu", "Copy link")
        self.label("Copied a link")
        return self.page.evaluate("navigator.clipboard.readText()")

    def goes_on_from(self, cycle):
        """Checks that the small world is still there, and can take its next step."""
        assert self.hash_at(cycle) == native_hash(cycle)
        self.key("ArrowRight")
        assert self.hash_at(cycle + 1) == native_hash(cycle + 1)
