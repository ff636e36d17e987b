import pytest

from drillbay.records.xapi import client
from tests.xapi.attempts import PASSWORD, USERNAME, of_length
from tests.xapi.store import Store


@pytest.fixture(autouse=True)
def _own_settings(tmp_path, monkeypatch):
    """No test reaches a store that the developer's own environment names."""
    monkeypatch.setenv("DRILLBAY_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("DRILLBAY_LRS_USERNAME", USERNAME)
    monkeypatch.setenv("DRILLBAY_LRS_PASSWORD", PASSWORD)
    monkeypatch.delenv("DRILLBAY_LRS_ENDPOINT", raising=False)
    monkeypatch.delenv("DRILLBAY_XAPI_BASE", raising=False)


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds for which a sender in this process would have slept."""
    slept = []
    monkeypatch.setattr(client, "sleep", slept.append)
    return slept


@pytest.fixture
def new_store():
    made = []

    def make(**options):
        made.append(Store(**options))
        return made[-1]

    yield make
    for store in made:
        store.close()


@pytest.fixture
def store(new_store, monkeypatch):
    store = new_store()
    monkeypatch.setenv("DRILLBAY_LRS_ENDPOINT", store.address)
    return store


@pytest.fixture
def attempt(tmp_path):
    """It gives 8 statements."""
    return of_length(tmp_path / "a.attempt", 8)


@pytest.fixture
def outbox(tmp_path):
    return tmp_path / "data" / "outbox.sqlite"
