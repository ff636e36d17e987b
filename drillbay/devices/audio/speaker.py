"""Keeps a sound output open on a thread of its own, and feeds it from the mixer."""

import threading
from collections.abc import Callable, Generator, Hashable, Mapping, Sequence
from typing import Any

from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.hardware import BACKENDS, MEND, Device, choose, find_outputs
from drillbay.devices.audio.mixer import Mixer, load_kernel
from drillbay.devices.audio.talk import Talk, Talker
from drillbay.devices.audio.tracks import Track
from drillbay.formats.scene import Cue
from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import Vec

# 36 ms in all. The callback needs the GIL, and has been seen to wait 20 ms for it.
_PERIOD_MS, _PERIODS = 12, 3
_CLOSE_SECONDS = 1.0
_DEFAULT = "the default output"


class Speaker:
    """Its methods return at once and never raise. While it has no output, cues are dropped."""

    def __init__(
        self,
        device: str | None,
        log: Callable[[str], None],
        backends: Sequence[str] = BACKENDS,
        check_seconds: float = 2.0,
    ) -> None:
        self.output: str | None = None
        """The name of what it is playing on."""
        self._wanted = (device or "").strip()
        self._log, self._backends, self._check_seconds = log, backends, check_seconds
        self._said: set[str] = set()
        self._mixer: Mixer | None = None
        self._talk = Talk()
        self._blocks = 0
        self._closing = threading.Event()
        load_kernel()
        self._thread = threading.Thread(target=self._keep_open, name="sound", daemon=True)
        self._thread.start()

    def play(self, cue: Cue, position: Vec | None) -> None:
        """Starts a cue at a place in the world. With no place, both ears hear it alike."""
        if self._mixer and self.output:
            self._mixer.play(cue, position)

    def run_engine(self, revs: float, position: Vec | None) -> None:
        """`revs` is the share of its full speed, and 0 silences it."""
        if self._mixer:
            self._mixer.run_engine(revs, position)

    def play_tracks(self, tracks: Mapping[Hashable, Track]) -> None:
        """All that should sound now: see `Tracks`."""
        if self._mixer:
            self._mixer.tracks.wanted = tracks

    def play_talk(self, talkers: Sequence[Talker]) -> None:
        """All who can be heard from now on, whether or not an output is open yet."""
        self._talk.talkers = talkers

    def listen(self, head: Frame) -> None:
        if self._mixer:
            self._mixer.listen(head)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_CLOSE_SECONDS)  # A driver that hangs must not hang the exit.

    def _keep_open(self) -> None:
        """Every miniaudio call is made here: COM ties a Windows device to its opening thread."""
        while not self._closing.is_set():
            try:
                self._play_until_lost()
            except ImportError as error:
                self._say(f"No sound: its library did not load ({error}). Reinstall miniaudio.")
                return
            except Exception as error:  # Whatever a driver does, the drill goes on.
                self._say(f"No sound: the output would not open ({error}). {MEND}")
            self._closing.wait(self._check_seconds)

    def _play_until_lost(self) -> None:
        outputs = find_outputs(self._backends)
        if not outputs:
            self._say(f"No sound: no output was found. {MEND}")
            return
        chosen = choose(outputs, self._wanted) if self._wanted else None
        standing_in = bool(self._wanted) and chosen is None
        if standing_in:
            names = ", ".join(f'"{output.name}"' for output in outputs)
            self._say(f'No sound output matches "{self._wanted}" among {names}. Using {_DEFAULT}.')
        mixer = self._mixer = self._mixer or Mixer(self._talk)
        mixer.clear()
        name = chosen.name if chosen else _DEFAULT
        with _open(outputs[0].backend, chosen) as device:
            feed = self._feed(mixer)
            next(feed)
            device.start(feed)
            self.output = name
            try:
                self._watch(device, standing_in)
            finally:
                self.output = None

    def _watch(self, device: Any, standing_in: bool) -> None:
        """Returns on closing, when the output dies, or when the one asked for turns up."""
        seen = -1
        while not self._closing.wait(self._check_seconds):
            # Not every backend reports an unplugged device. Some only stop asking for sound.
            if not device.running or self._blocks == seen:
                self._say(f"Sound stopped on {self.output}. It returns when an output does.")
                return
            seen = self._blocks
            if standing_in and choose(find_outputs(self._backends), self._wanted):
                return

    def _feed(self, mixer: Mixer) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            self._blocks += 1
            frames = yield mixer.mix(frames).tobytes()

    def _say(self, message: str) -> None:
        if message not in self._said and not self._closing.is_set():
            self._said.add(message)
            self._log(message)


def open_speaker(device: str | None, log: Callable[[str], None]) -> Speaker:
    """`device` is an output's name, part of one, or its id. None is the system's default.

    The output opens in the background. `log` is told of each problem once, from that thread.
    """
    return Speaker(device, log)


def _open(backend: str, output: Device | None) -> Any:
    import miniaudio

    return miniaudio.PlaybackDevice(
        miniaudio.SampleFormat.FLOAT32,
        nchannels=2,
        sample_rate=RATE,
        buffersize_msec=_PERIOD_MS,
        callback_periods=_PERIODS,
        device_id=output.handle() if output else None,
        backends=[miniaudio.Backend[backend]],
        app_name="drillbay",
    )
