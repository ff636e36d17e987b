import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.review.clumsy import record_clumsy
from tests.review.viewer import Viewer
from tests.support.gl import gl
from tests.support.small_pack import small_pack
from tests.support.xvfb import x_display

__all__ = ["gl", "x_display"]


@pytest.fixture(scope="session")
def clumsy(tmp_path_factory):
    """The bell is rung out of order just after 4 s and 14 s."""
    path = tmp_path_factory.mktemp("review") / "clumsy.attempt"
    return record_clumsy(path, small_pack(), {4: "bell", 14: "bell"})


@pytest.fixture
def altered(tmp_path):
    def copy(path, key, value):
        twin = shutil.copy(path, tmp_path / f"{key}.attempt")
        with closing(sqlite3.connect(twin)) as db, db:
            db.execute("UPDATE facts SET value = ? WHERE key = ?", (value, key))
        return twin

    return copy


@pytest.fixture
def watch(gl, monkeypatch):
    with ExitStack() as opened:
        yield lambda path: opened.enter_context(closing(Viewer(path, gl, monkeypatch)))
