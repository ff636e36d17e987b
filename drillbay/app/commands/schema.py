"""`drillbay schema`."""

import os
from argparse import Namespace
from contextlib import ExitStack

from drillbay.app.outputs import replacing
from drillbay.app.reply import Reply
from drillbay.formats.json_schema.publishing import json_schema, schema_text


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    name, path = arguments.format, arguments.output
    if path is None:
        return Reply(json_schema(name), schema_text(name).rstrip())
    with replacing(path) as file:
        file.write(schema_text(name).encode())
    said = f'Wrote {path}. A pack in the same folder takes it up with "$schema": "./{path.name}".'
    return Reply({"path": os.fspath(path), "schema": name}, said)
