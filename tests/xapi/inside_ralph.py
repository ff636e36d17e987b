"""Run by Ralph's own Python: see `ralph.py`."""

import itertools
import json
import os
import socket
import sys
from pathlib import Path


def judge():
    from ralph.models.xapi.base.statements import BaseXapiStatement

    def objection(statement):
        try:
            BaseXapiStatement.model_validate(statement)
        except ValueError as error:
            return str(error)

    print(json.dumps([objection(statement) for statement in json.load(sys.stdin)]))


def serve(port, dies_after, username, password):
    import bcrypt

    user = {
        "username": username,
        "hash": bcrypt.hashpw(password.encode(), bcrypt.gensalt(4)).decode(),
        "scopes": ["all"],
        "agent": {"mbox": "mailto:sender@example.org"},
    }
    Path("auth.json").write_text(json.dumps([user]))
    Path("fs_lrs.jsonl").touch()

    import uvicorn
    from ralph.api import app
    from ralph.backends.data.base import BaseOperationType
    from ralph.backends.lrs.fs import FSLRSBackend

    # Left alone, the file backend refuses to write to a file that is there.
    FSLRSBackend.default_operation_type = BaseOperationType.APPEND
    write, batches = FSLRSBackend.write, itertools.count(1)

    def write_and_maybe_die(*arguments, **options):
        written = write(*arguments, **options)
        if next(batches) == int(dies_after):
            os._exit(1)
        return written

    FSLRSBackend.write = write_and_maybe_die
    listener = socket.create_server(("127.0.0.1", int(port)))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    {"judge": judge, "serve": serve}[sys.argv[1]](*sys.argv[2:])
