"""A benchmark: cycles a second in Chromium and on one native thread, both while recording.

Put a release build of `tidepool` on the PATH, and run `trunk build --release` first.
"""

import gzip

from driver import DIST, Tab, launch, serve, tidepool
from playwright.sync_api import sync_playwright

CYCLES, ROUNDS = 2000, 3


def seconds_in_the_page(browser, site, preset):
    with browser.new_context(viewport={"width": 400, "height": 300}) as profile:
        return Tab(profile, site).go(f"preset={preset}&seed=3&cycle={CYCLES}").wait("it.summary")["seconds"]


def main():
    program = next(DIST.glob("*.wasm")).read_bytes()
    print(f"{len(program) / 1e6:.1f} MB, or {len(gzip.compress(program)) / 1e6:.1f} MB with gzip")
    with serve() as site, sync_playwright() as playwright, launch(playwright) as browser:
        for preset in ["protozoa", "tsg", "creatures", "ecosystem"]:
            flags = ["--headless", "--threads", 1, "--config", preset, "--seed", 3, "--cycles", CYCLES]
            native = CYCLES / min(tidepool(*flags)["seconds"] for _ in range(ROUNDS))
            page = CYCLES / min(seconds_in_the_page(browser, site, preset) for _ in range(ROUNDS))
            print(f"{preset:10} native {native:6.0f}/s  page {page:6.0f}/s  share {page / native:.2f}")


if __name__ == "__main__":
    main()
