import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _private_data_folder(tmp_path_factory):
    """No test, nor any program that one starts, writes attempts into the user's own folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DRILLBAY_DATA", str(tmp_path_factory.mktemp("data")))
        yield
