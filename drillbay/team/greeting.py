"""How a connection starts: the guest's hello, and the host's welcome with the pack."""

import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from drillbay import __version__
from drillbay.formats.mission import Difficulty
from drillbay.formats.pack import PackSource
from drillbay.formats.plugin import PluginStamp
from drillbay.formats.team import MOST_PLAYERS, PlayedBy
from drillbay.sim.simulation import SOLVER
from drillbay.team import limits
from drillbay.team.messages import PROTOCOL, Breach, Kind, Refusal, Said, opened, printable

_PART = 256 << 10  # bytes


@dataclass(frozen=True)
class Hello:
    name: str = ""
    role: str | None = None
    played_by: PlayedBy | None = None
    """None until it is known whether there is a display."""

    def message(self, secret: str) -> bytes:
        release = {"protocol": PROTOCOL, "solver": SOLVER, "version": __version__}
        return Kind.HELLO.saying(secret=secret, **release, **vars(self))

    @staticmethod
    def read(message: bytes, secret: str) -> "Hello":
        """Raises `Breach` or `Refusal`. Without the secret, nobody learns anything else."""
        kind, payload = opened(message)
        if kind != Kind.HELLO:
            raise Breach("it has not given the secret")
        said = Said.of(payload)
        given = said.get("secret", str).encode(errors="replace")
        if not hmac.compare_digest(given, secret.encode()):
            raise Refusal("the secret is wrong. Ask for this run's invite.")
        if said.get("protocol", int) != PROTOCOL or said.get("solver", int) != SOLVER:
            raise Refusal(
                f"it runs drillbay {__version__} (protocol {PROTOCOL}, solver {SOLVER}), and the "
                "guest runs another. Install the same release on both."
            )
        return Hello(
            said.name("name"),
            said.name("role") if said.has("role") else None,
            said.choice("played_by", PlayedBy) if said.has("played_by") else None,
        )


@dataclass(frozen=True)
class Terms:
    """What is played. The host decides all of it."""

    source: PackSource
    seed: int
    difficulty: Difficulty
    condition: str = ""

    def welcome(self, seat: int) -> bytes:
        """`parts` must follow."""
        source = self.source
        return Kind.WELCOME.saying(
            seat=seat,
            seed=self.seed,
            difficulty=self.difficulty,
            condition=self.condition,
            overrides=source.overrides,
            plugins=[stamp._asdict() for stamp in source.plugins],
            files=[{"name": name, "size": len(content)} for name, content in self._files()],
        )

    def parts(self) -> tuple[bytes, ...]:
        whole = b"".join(content for _, content in self._files())
        starts = range(0, len(whole), _PART)
        return tuple(Kind.PART.carrying(whole[start : start + _PART]) for start in starts)

    def _files(self) -> list[tuple[str, bytes]]:
        return [(self.source.name, self.source.text.encode()), *self.source.files]


async def read_welcome(receive: Callable[[], Awaitable[bytes]]) -> tuple[int, Terms]:
    """The guest's seat, and what is played. The files' names are only ever keys."""
    said = Said.of(_expected(Kind.WELCOME, await receive()))
    files = said.objects("files")
    sizes = [file.number("size", limits.LARGEST_PACK) for file in files]
    if not files or sum(sizes) > limits.LARGEST_PACK:
        raise Breach("its pack is missing or too large")
    whole, contents = bytearray(), []
    for size in sizes:
        while len(whole) < size:
            whole += _expected(Kind.PART, await receive())
        contents.append(bytes(whole[:size]))
        del whole[:size]
    names = [file.get("name", str) for file in files]
    stamps = (PluginStamp(*map(each.name, PluginStamp._fields)) for each in said.objects("plugins"))
    source = PackSource(
        printable(names[0]),
        contents[0].decode(errors="replace"),
        tuple(said.items("overrides", str)),
        tuple(stamps),
        tuple(zip(names[1:], contents[1:], strict=True)),
    )
    difficulty, condition = said.choice("difficulty", Difficulty), said.get("condition", str)
    terms = Terms(source, said.number("seed", 2**63), difficulty, printable(condition))
    return said.number("seat", MOST_PLAYERS), terms


def refusal_in(payload: bytes) -> Refusal:
    return Refusal(printable(Said.of(payload).get("why", str)))


def _expected(wanted: Kind, message: bytes) -> bytes:
    kind, payload = opened(message)
    if kind == Kind.REFUSED:
        raise refusal_in(payload)
    if kind != wanted:
        raise Breach(f"{kind.name} came in place of {wanted.name}")
    return payload
