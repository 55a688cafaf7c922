import pytest
from driver import Tab, launch, serve
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def site():
    with serve() as address:
        yield address


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def scale(request):
    """A module that never looks at pixels can set SCALE, as drawing them takes most of its time."""
    return getattr(request.module, "SCALE", 1)


@pytest.fixture(scope="module")
def chromium(playwright, scale):
    with launch(playwright, f"--force-device-scale-factor={scale}") as browser:
        yield browser


@pytest.fixture
def fresh(chromium, site, scale):
    """Opens a tab in a new profile. No test may leave an error in a console, or ask another site."""
    tabs = []

    def open_tab(**options):
        clipboard = ["clipboard-read", "clipboard-write"]
        usual = {
            "viewport": {"width": 1100, "height": 620},
            "device_scale_factor": scale,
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
