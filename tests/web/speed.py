"""A benchmark: cycles a second in Chromium and on one native thread, both while recording.

Put a release build of `tidepool` on the PATH, and run `trunk build --release` first.
"""

import gzip

from driver import DIST, Tab, launch, serve, tidepool
from playwright.sync_api import sync_playwright

ROUNDS = 3
# The first 2,000 cycles of `protozoa` take a fraction of a second, so it has a longer run too.
RUNS = [("protozoa", 2000), ("protozoa", 6000), ("tsg", 2000), ("creatures", 2000), ("ecosystem", 2000)]


def seconds_in_the_page(browser, site, preset, cycles):
    with browser.new_context(viewport={"width": 400, "height": 300}) as profile:
        return Tab(profile, site).go(f"preset={preset}&seed=3&cycle={cycles}").wait("it.summary")["seconds"]


def main():
    program = next(DIST.glob("*.wasm")).read_bytes()
    print(f"{len(program) / 1e6:.1f} MB, or {len(gzip.compress(program)) / 1e6:.1f} MB with gzip")
    with serve() as site, sync_playwright() as playwright, launch(playwright) as browser:
        for preset, cycles in RUNS:
            flags = ["--headless", "--threads", 1, "--config", preset, "--seed", 3, "--cycles", cycles]
            native = cycles / min(tidepool(*flags)["seconds"] for _ in range(ROUNDS))
            page = cycles / min(seconds_in_the_page(browser, site, preset, cycles) for _ in range(ROUNDS))
            print(
                f"{preset:10} {cycles} cycles: native {native:6.0f}/s  page {page:6.0f}/s  share {page / native:.2f}"
            )


if __name__ == "__main__":
    main()
