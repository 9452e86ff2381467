import pytest

from board_process import BoardProcess
from peers import lacking, program

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE = 60_000  # milliseconds; tests wait on conditions, so only a failure takes this long


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch, compiled):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def server(tmp_path):
    with BoardProcess(tmp_path) as running:
        yield running


@pytest.fixture(scope="module")
def browsers():
    """Starts each browser at its first use. It lasts only for a module, as Playwright holds the thread's event loop."""
    try:
        from playwright.sync_api import Error, expect, sync_playwright
    except ImportError:
        lacking("Playwright is not installed")
    expect.set_options(timeout=PATIENCE)
    started = {}

    def browser(name):
        if name not in started:
            if name == "firefox":  # over WebDriver BiDi, which a stock Firefox speaks
                started[name] = driver.firefox.launch(channel="moz-firefox", executable_path=program("firefox"))
                try:
                    started[name].new_context().close()
                except Error as error:
                    started.pop(name).close()
                    lacking(f"this Playwright cannot drive this Firefox ({error.message.splitlines()[0]})")
            else:
                started[name] = driver.chromium.launch(executable_path=program("chromium"), args=QUIET)
        return started[name]

    with sync_playwright() as driver:
        yield browser
        for each in started.values():
            each.close()


@pytest.fixture
def visit(browsers, request):
    """Opens an address in Chromium, or in the browser that is the parameter. No script may fail."""
    complaints, contexts = [], []

    def open_page(address, **settings):
        context = browsers(getattr(request, "param", "chromium")).new_context(**settings)
        context.set_default_timeout(PATIENCE)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: "abort" in str(error).lower() or complaints.append(error))
        page.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not complaints
