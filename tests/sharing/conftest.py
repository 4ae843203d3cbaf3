import pytest
from on_the_server import Server

CAST = "Ann:cop Bob:doctor Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon"


@pytest.fixture
def server(gm):
    return Server(gm)


@pytest.fixture
def publish(gm):
    """Says that all that waits has gone out."""

    def all_that_waits():
        gm.run("post --mark-posted")
        gm.clear_outbox()

    return all_that_waits


@pytest.fixture
def day(gm, publish):
    gm.start("classic", CAST, "public_page=on")
    publish()


@pytest.fixture
def night(gm, day, publish):
    gm.vote_out("Fay")
    publish()
