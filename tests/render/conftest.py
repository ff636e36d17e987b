from functools import partial

import pytest

from tests.support.gl import gl  # noqa: F401
from tests.support.premises import tour  # noqa: F401
from tests.support.studio import Studio


@pytest.fixture
def studio(gl):  # noqa: F811
    """Call it with a scene's objects."""
    return partial(Studio, gl)
