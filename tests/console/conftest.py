import threading

import pytest
from in_browser import Console

from gmtool.web.server import listen


@pytest.fixture(scope="module")
def shared_chromium(chromium):
    """Each console gets a context of its own in it, with its own cookies and storage."""
    return chromium()


@pytest.fixture
def own_address(gm, monkeypatch):
    """Serves the console from this process, on the test's clock."""
    monkeypatch.setattr("gmtool.match.clock.now", lambda: gm.now)
    server, address = listen(0, None)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield address
    server.shutdown()


@pytest.fixture
def open_console(own_address, shared_chromium):
    opened = []

    def open_it(address=own_address):
        opened.append(Console(shared_chromium, address))
        return opened[-1]

    yield open_it
    for console in opened:
        console.context.close()
    assert [fault for console in opened for fault in console.faults] == []
