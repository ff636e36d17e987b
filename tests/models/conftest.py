import pytest

from tests.support.gl import gl  # noqa: F401
from tests.support.gltf import Gltf


@pytest.fixture
def model():
    return Gltf()
