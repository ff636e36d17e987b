"""The packs' JSON Schemas, for editors. Nothing is loaded by them: the readers decide.

`tests/missions/test_author_schemas.py` and `tests/facility/test_schemas.py` hold each key, range,
choice and default to its reader's.
"""
