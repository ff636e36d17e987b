import pytest

from tests.support.small_pack import write_small


@pytest.fixture
def pack(tmp_path):
    return write_small(tmp_path)
