"""Requests to a store's statements resource, each tried again while that may help."""

import json
import ssl
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from time import monotonic, sleep, time
from typing import Any
from urllib import request
from urllib.error import URLError

from drillbay import __version__
from drillbay.errors import DeviceError
from drillbay.records.xapi.endpoint import ENDPOINT, Endpoint, is_loopback

PAUSES: Sequence[float] = (0.5, 1.0, 2.0, 4.0, 8.0)
"""Seconds before each further try."""
_LONGEST_PAUSE = 60.0
_PATIENCE = 30.0  # s with no answer, and s for an answer's body
_LARGEST_ANSWER = 1 << 20  # bytes


@dataclass(frozen=True)
class Answer:
    status: int
    text: str
    retry_after: float = 0.0

    @property
    def json(self) -> Any:
        try:
            return json.loads(self.text)
        except (ValueError, RecursionError):
            return None


class Client:
    def __init__(self, endpoint: Endpoint, log: Callable[[str], None]) -> None:
        self._endpoint, self._log = endpoint, log
        # With only these handlers, no redirect is followed and every status is an answer.
        self._opener = request.OpenerDirector()
        self._opener.add_handler(request.HTTPHandler())
        self._opener.add_handler(request.HTTPSHandler(context=ssl.create_default_context()))
        if not is_loopback(endpoint.host):
            self._opener.add_handler(request.ProxyHandler())

    def post(self, statements: Sequence[str]) -> Answer:
        return self._persist("", f"[{','.join(statements)}]".encode())

    def get(self, id: str) -> Answer:
        return self._persist(f"?statementId={id}", None)

    def quote(self, answer: Answer) -> str:
        words = self._endpoint.quotable(answer.text)
        return f"{answer.status} ({words})" if words else str(answer.status)

    def _persist(self, query: str, body: bytes | None) -> Answer:
        for pause in (*PAUSES, None):
            asked = 0.0
            try:
                answer = self._ask(query, body)
            except (OSError, HTTPException, ValueError) as error:
                trouble = self._unreachable(error)
            else:
                unreadable = body is None and answer.status == 501  # It only takes statements.
                if unreadable or (answer.status < 500 and answer.status not in (408, 429)):
                    return answer
                trouble, asked = f"answers {self.quote(answer)}", answer.retry_after
            if pause is None or asked > _LONGEST_PAUSE:
                break
            self._log(f"The store {trouble}. Trying again in {max(pause, asked):g} s.")
            sleep(max(pause, asked))
        raise DeviceError(
            f"{ENDPOINT}: the store {trouble}. Check the address and the network, and run "
            "`drillbay send` later."
        )

    def _unreachable(self, error: Exception) -> str:
        cause = error.reason if isinstance(error, URLError) else error
        words = self._endpoint.quotable(str(getattr(cause, "strerror", None) or cause))
        if isinstance(cause, ssl.SSLCertVerificationError):
            raise DeviceError(
                f"{ENDPOINT}: the store's certificate is not trusted: {words}. If your "
                "organisation signs its own, set SSL_CERT_FILE to its authority's certificate."
            ) from None
        return f"cannot be reached: {words or type(cause).__name__}"

    def _ask(self, query: str, body: bytes | None) -> Answer:
        headers = {
            "X-Experience-API-Version": "1.0.3",
            "Accept": "application/json",
            "User-Agent": f"drillbay/{__version__}",
        }
        if body is not None:
            headers["Content-Type"] = "application/json"
        if token := self._endpoint.token:
            headers["Authorization"] = f"Basic {token}"
        asked = request.Request(self._endpoint.statements + query, body, headers)
        with self._opener.open(asked, timeout=_PATIENCE) as reply:
            content, deadline = bytearray(), monotonic() + _PATIENCE
            while len(content) < _LARGEST_ANSWER and (block := reply.read1(1 << 16)):
                content += block
                if monotonic() > deadline:
                    raise TimeoutError("its answer is too slow")
            if reply.length and len(content) < _LARGEST_ANSWER:
                raise ConnectionError("its answer was cut short")
            wait = _seconds(reply.headers.get("Retry-After", ""))
            return Answer(reply.status, content.decode("utf-8-sig", "replace"), wait)


def _seconds(retry_after: str) -> float:
    """The header is a count of seconds, or a date."""
    try:
        if retry_after.strip().isdecimal():
            return float(retry_after)
        return round(parsedate_to_datetime(retry_after).timestamp() - time())
    except (ValueError, OverflowError):
        return 0.0
