import pytest
from driver import Tab, launch, serve
from playwright.sync_api import sync_playwright

# Pixels to a point. With no GPU, drawing them takes most of the time.
SCALE = 0.5
LONG = {"test_walk", "test_controls", "test_classroom"}


def pytest_collection_modifyitems(items):
    """The long ones start first, so that none is left to run alone."""
    items.sort(key=lambda test: test.path.stem not in LONG)


@pytest.fixture(scope="session")
def site():
    with serve() as address:
        yield address


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    with launch(playwright, f"--force-device-scale-factor={SCALE}") as browser:
        yield browser


@pytest.fixture
def fresh(chromium, site):
    """Opens a tab in a new profile. No test may leave an error in a console, or ask another site."""
    tabs = []

    def open_tab(**options):
        clipboard = ["clipboard-read", "clipboard-write"]
        usual = {
            "viewport": {"width": 1100, "height": 620},
            "device_scale_factor": SCALE,
            "permissions": clipboard,
            "service_workers": "block",
        }
        tabs.append(Tab(chromium.new_context(**usual | options), site))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
    assert all(url.startswith((tab.site, "blob:")) for tab in tabs for url in tab.requests)


@pytest.fixture
def tab(fresh):
    return fresh()
