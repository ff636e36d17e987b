"""The learning record store that the environment names. Nothing here may be stored or printed."""

import base64
import hashlib
import ipaddress
import json
import os
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from drillbay.errors import UnusableError

ENDPOINT = "DRILLBAY_LRS_ENDPOINT"
USERNAME, PASSWORD = "DRILLBAY_LRS_USERNAME", "DRILLBAY_LRS_PASSWORD"
_PORTS = {"http": 80, "https": 443}
_EXAMPLE = "Set it to the store's xAPI address, such as https://lrs.example.org/xapi."
_LONGEST_QUOTE = 300


@dataclass(frozen=True, repr=False)
class Endpoint:
    statements: str
    """The address of its statements resource, written in one way only."""
    username: str = ""
    password: str = ""

    @property
    def store(self) -> str:
        """What the outbox calls it. A hosted service has one address, and a key for each store."""
        return hashlib.sha256(json.dumps([self.statements, self.username]).encode()).hexdigest()[
            :16
        ]

    @property
    def host(self) -> str:
        return urlsplit(self.statements).hostname or ""

    @property
    def token(self) -> str:
        """For Basic authentication, or empty."""
        pair = os.fsencode(f"{self.username}:{self.password}")
        return base64.b64encode(pair).decode() if self.username else ""

    def quotable(self, text: str) -> str:
        """One short, printable line of what a store or a library said, less the secrets in it."""
        in_json = json.dumps(self.password)[1:-1]
        for secret in (self.token, self.statements, self.password, in_json, self.host):
            text = text.replace(secret, "***") if secret else text
        if self.username:
            text = re.sub(rf"(?<!\w){re.escape(self.username)}(?!\w)", "***", text)
        printable = "".join(c if c.isprintable() else " " for c in text)
        return " ".join(printable.split())[:_LONGEST_QUOTE]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def endpoint_from_environment() -> Endpoint:
    address = _statements_address(os.environ.get(ENDPOINT, "").strip())
    username, password = (os.environ.get(name, "").strip("\r\n") for name in (USERNAME, PASSWORD))
    if ":" in username or (password and not username):
        raise UnusableError(
            f"{USERNAME}: it is empty, or has a colon. Set it to the store's key or user name "
            f"alone, and {PASSWORD} to the secret."
        )
    return Endpoint(address, username, password)


def _statements_address(given: str) -> str:
    if not given:
        raise UnusableError(f"{ENDPOINT}: it is not set, and there is no default. {_EXAMPLE}")
    try:
        parts = urlsplit(given)
        host, port = parts.hostname or "", parts.port
        usable = re.fullmatch("[!-~]+", given) and parts.scheme in _PORTS and host.encode("idna")
    except ValueError:
        usable = None
    if not usable or parts.query or parts.fragment:
        raise UnusableError(
            f"{ENDPOINT}: this is not an https address in ASCII, with no space, ? or #. {_EXAMPLE}"
        )
    if "@" in parts.netloc:
        raise UnusableError(
            f"{ENDPOINT}: it has credentials in it. Move them to {USERNAME} and {PASSWORD}."
        )
    if parts.scheme == "http" and not is_loopback(host):
        raise UnusableError(
            f"{ENDPOINT}: plain http would show the credentials and the records to the network, "
            "so it is for this machine only. Give the store's https address."
        )
    place = f"[{host}]" if ":" in host else host
    place += "" if port in (None, _PORTS[parts.scheme]) else f":{port}"
    path = parts.path.rstrip("/").removesuffix("/statements")
    return f"{parts.scheme}://{place}{path}/statements"
