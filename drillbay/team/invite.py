"""The one line that lets somebody join: where, the secret, and whom to expect there."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

SCHEME = "drillbay://"
_ADDRESS = re.compile(r"(?:\[([0-9A-Za-z:.%]{2,80})\]|([\w.-]{1,253}))(?::(\d{1,5}))?", re.ASCII)
_INVITE = re.compile(rf"{SCHEME}([^/]+)/([0-9a-f]{{32}})/([0-9a-f]{{64}})(?!\w)")


class Address(NamedTuple):
    host: str
    port: int = 0
    """0 where none is given."""

    @staticmethod
    def parse(text: str) -> "Address | None":
        match = _ADDRESS.fullmatch(text)
        if match is None or (port := int(match[3] or 0)) > 65_535:
            return None
        return Address(match[1] or match[2], port)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}" if self.port else host


LOOPBACK = Address("127.0.0.1")


@dataclass(frozen=True)
class Invite:
    address: Address
    secret: str = field(repr=False)
    fingerprint: str
    """The SHA-256 of the run's certificate."""

    @staticmethod
    def parse(text: str) -> "Invite | None":
        """It may stand among other words, as in the line that the host prints."""
        match = _INVITE.search(text)
        address = Address.parse(match[1]) if match else None
        return Invite(address, match[2], match[3]) if match and address and address.port else None

    @property
    def line(self) -> str:
        """No shell gives any of its characters a meaning, but for an IPv6 address's brackets."""
        return f"{SCHEME}{self.address}/{self.secret}/{self.fingerprint}"
