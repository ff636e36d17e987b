"""Gives the invite out, and finds the host with it."""

import ipaddress
import os
import re
import socket
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from drillbay.app.console import log
from drillbay.app.outputs import replacing
from drillbay.errors import UnusableError
from drillbay.team.client import Client, NoHost
from drillbay.team.greeting import Hello
from drillbay.team.invite import Address, Invite
from drillbay.team.messages import printable

PATIENCE, PATIENCE_IF_STALE = 30.0, 10.0
"""Seconds for a host that starts at the same time to write its file, or to write it again."""
_GLANCE = 0.1  # s
_LONGEST = 2000  # bytes
_NO_FILE = re.compile(r"\w\w://|drillbay:|^[\w.-]{2,}:\d+(/|$)")
"""A link or an address, for which no host will write a file."""
_MEND = "Give the whole line that `drillbay host` printed, or its --invite-file."


def give_invite(invite: Invite, address: Address | None, path: Path | None) -> None:
    """`invite` has the address at which the host listens."""
    bound = invite.address
    listening = ipaddress.ip_address(bound.host)
    if address is None:
        address = Address(socket.gethostname()) if listening.is_unspecified else bound
    line = replace(invite, address=Address(address.host, address.port or bound.port)).line
    alone = " Only this computer can join, unless --listen." if listening.is_loopback else ""
    log(f"Listening on {bound}.{alone}")
    if path is None:
        log(f"Whoever has this invite can join: drillbay join {line}")
    else:
        _write_privately(path, f"{line}\n".encode())
        log(f"Whoever has the invite can join: drillbay join {path}")


def _write_privately(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file():  # a pipe or a device
        with replacing(path) as file:
            file.write(content)
        return
    draft = None
    try:
        # It is the owner's alone from its first moment.
        descriptor, draft = tempfile.mkstemp(".part", ".drillbay-", path.parent)
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        Path(draft).replace(path)
    except OSError as error:
        if draft:
            with suppress(OSError):
                Path(draft).unlink()
        raise UnusableError(
            f"{path}: the invite cannot be written: {error.strerror}. Name another file."
        ) from error


def connect(text: str, hello: Hello) -> Client:
    """`text` is an invite, or the path of one."""
    if _NO_FILE.search(text):
        if (invite := Invite.parse(text)) is None:
            raise UnusableError(f"This invite is cut short or mistyped. {_MEND}")
        return Client(invite, hello)
    invite = _awaited(text, None, PATIENCE)
    if invite is None:
        raise UnusableError(f"{printable(text)}: there is no such invite file. {_MEND}")
    try:
        return Client(invite, hello)
    except NoHost:
        if (newer := _awaited(text, invite, PATIENCE_IF_STALE)) is None:
            raise
    return Client(newer, hello)


def _awaited(name: str, stale: Invite | None, seconds: float) -> Invite | None:
    deadline, said = time.monotonic() + seconds, False
    while (invite := _read(name)) in (None, stale):
        if time.monotonic() >= deadline:
            return None
        if not said:
            log(f"Waiting for the host to write {'a new invite to ' if stale else ''}{name}")
        said = True
        time.sleep(_GLANCE)
    return invite


def _read(name: str) -> Invite | None:
    """None while there is nothing in it."""
    try:
        with Path(name).open("rb") as file:
            content = file.read(_LONGEST)
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "it is no file name"
        raise UnusableError(f"{printable(name)}: it cannot be read: {cause}. {_MEND}") from error
    # Windows' editors and shells may add a mark at the start, or save it as UTF-16.
    text = content.replace(b"\0", b"").decode("ascii", errors="ignore")
    if (invite := Invite.parse(text)) is None and content:
        raise UnusableError(f"{name}: this is not an invite. {_MEND}")
    return invite
