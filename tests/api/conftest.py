from tests.support.gl import gl  # noqa: F401
