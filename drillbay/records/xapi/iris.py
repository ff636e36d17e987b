"""The IRIs that drillbay coins. Stores keep them for good, so none may ever change."""

import os
import re
from dataclasses import dataclass
from urllib.parse import quote

from drillbay.errors import UnusableError

DEFAULT_BASE = "drillbay://xapi"
"""It names no domain, so it cannot lapse or be taken. An account's home page needs a URL's form."""
_PART = r"(?:[\w.~!$&'()*+,;=:-]|%[0-9A-Fa-f]{2})"
_BASE = re.compile(rf"[a-z][a-z0-9+.-]*://[\w.-]+(?::[0-9]+)?(?:/{_PART}*)*")


@dataclass(frozen=True)
class Iris:
    base: str = DEFAULT_BASE

    def of(self, *parts: object) -> str:
        return "/".join([self.base, *map(escaped, parts)])


def escaped(name: object) -> str:
    """Different names stay different, and none has a space or a slash."""
    return quote(str(name), safe="", errors="surrogatepass")


def iris_from_environment() -> Iris:
    base = os.environ.get("DRILLBAY_XAPI_BASE", "").strip().rstrip("/") or DEFAULT_BASE
    if not (base.isascii() and _BASE.fullmatch(base)):
        raise UnusableError(
            "DRILLBAY_XAPI_BASE: this is not an address that others can be built on. Give one that "
            "your organisation owns, such as https://example.org/xapi, in ASCII and with no "
            "space, @, ? or #."
        )
    return Iris(base)
