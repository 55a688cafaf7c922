"""A benchmark: cycles a second in Chromium and on one native thread, both while recording.

Put a release build of `tidepool` on the PATH, and run `trunk build --release` first.
"""

import gzip

from driver import DIST, Tab, launch, serve, tidepool
from playwright.sync_api import sync_playwright

ROUNDS = 2
CYCLES = 2000


def seconds_in_the_page(browser, site, preset):
    """Just after the page has loaded, while the browser is still compiling it, and then again."""
    with browser.new_context(viewport={"width": 400, "height": 300}) as profile:
        tab = Tab(profile, site).go(f"preset={preset}&seed=3&cycle={CYCLES}")
        first = tab.wait("it.summary")
        tab.page.evaluate("link => { delete window.tidepool.summary; location.hash = link; }", link(preset))
        again = tab.wait("it.summary")
        assert again["hash"] == first["hash"]
        return first["seconds"], again["seconds"]


def link(preset):
    return f"cycle={CYCLES}&preset={preset}&seed=3"


def main():
    program = next(DIST.glob("*.wasm")).read_bytes()
    print(f"{len(program) / 1e6:.1f} MB, or {len(gzip.compress(program)) / 1e6:.1f} MB with gzip")
    with serve() as site, sync_playwright() as playwright, launch(playwright) as browser:
        for preset in ("ecosystem", "protozoa", "tsg", "creatures"):
            flags = ["--headless", "--threads", 1, "--config", preset, "--seed", 3, "--cycles", CYCLES]
            native = min(tidepool(*flags)["seconds"] for _ in range(ROUNDS))
            rounds = [seconds_in_the_page(browser, site, preset) for _ in range(ROUNDS)]
            first, again = map(min, zip(*rounds, strict=True))
            print(
                f"{preset:10} native {CYCLES / native:6.0f}/s  page {CYCLES / again:6.0f}/s  "
                f"share {native / again:.2f}, or {native / first:.2f} just after loading"
            )


if __name__ == "__main__":
    main()
