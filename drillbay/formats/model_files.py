"""Finds the files that a pack names, and keeps their bytes so that an attempt can hold them."""

import os
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path, PurePosixPath

from drillbay.errors import UnusableError
from drillbay.formats.downloads import downloaded, is_address
from drillbay.formats.gltf.limits import LARGEST_FILE
from drillbay.formats.gltf.reading import Reading, read_model
from drillbay.formats.problems import quoted
from drillbay.formats.text_file import read_lines

SUFFIXES = (".glb", ".gltf")
_OF_ITS_PARTS = (".bin", ".glbin", ".glbuf", ".png", ".jpg", ".jpeg", ".webp")
_OF_SOUNDS = (".wav", ".flac", ".mp3", ".ogg", ".oga")
_LARGEST_TOTAL = 2 * LARGEST_FILE
LARGEST_TEXT = 8 << 20
"""Bytes."""


def shipped(folder: str) -> Path:
    """A wheel has "packs" and "assets" inside the package, and a checkout beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


class ModelFiles:
    """With no `folder`, it has only what was `stored`, and never looks at the disk.

    `note` is told of each file before it is looked for.
    """

    def __init__(
        self,
        stored: Mapping[str, bytes],
        folder: Path | None = None,
        download: bool = False,
        note: Callable[[Path], object] = lambda path: None,
    ) -> None:
        self._stored, self._folder, self._download, self._note = stored, folder, download, note
        self._readings: dict[str, Reading] = {}
        self.used: dict[str, bytes] = {}
        """A model is under its `src`, and a file of its own under `src`, a "|" and its path."""
        self._prefix = ""

    def named_in(self, src: str) -> "ModelFiles":
        """For the files that the text file `src` names, from its own folder. They are kept too."""
        folder = self._folder and (self._folder / src.replace("\\", "/")).parent
        inner = ModelFiles(self._stored, folder, self._download, self._note)
        inner.used, inner._prefix = self.used, f"{src}|"
        return inner

    def read(self, src: str, name: str = "") -> Reading:
        """Raises `FileProblems` for what is inside it, and otherwise `UnusableError`."""
        if src not in self._readings:
            content = self._kept(src, partial(self._model, src))

            def beside(path: str) -> bytes:
                return self._kept(f"{src}|{path}", partial(self._beside, src, path))

            self._readings[src] = read_model(content, name or src, beside)
        return self._readings[src]

    def picture(self, src: str) -> bytes:
        """A PNG, found and kept as a model is. Raises `UnusableError`."""
        # An attempt holds these bytes and is passed on, so a pack cannot name just any file.
        if not src.lower().endswith(".png"):
            raise UnusableError(f"{quoted(src)} is no PNG. Give a .png file.")
        return self._kept(src, partial(self._model, src))

    def sound(self, src: str) -> bytes:
        """As `picture`, for a sound."""
        if not src.lower().endswith(_OF_SOUNDS):
            raise UnusableError(f"{quoted(src)} is no sound file. Give .wav, .flac, .mp3 or .ogg.")
        return self._kept(src, partial(self._model, src))

    def text(self, src: str, name: str) -> str:
        """A file that is written as a pack is, from the pack's folder. Raises `UnusableError`."""

        def fetch() -> bytes:
            assert self._folder is not None
            self._note(path := self._folder / src.replace("\\", "/"))
            return "".join(read_lines(path, name, LARGEST_TEXT, LARGEST_TEXT)).encode()

        return self._kept(src, fetch).decode(errors="replace")

    def builtin(self, key: str, path: Path | None) -> str | None:
        """One of the runtime's own files, as it was stored, or else as this release has it."""
        if key not in self.used and (key in self._stored or path):
            stored = self._stored.get(key)
            self.used[key] = stored or (path.read_text("utf-8").encode() if path else b"")
        return self.used[key].decode(errors="replace") if key in self.used else None

    def _kept(self, key: str, fetch: Callable[[], bytes]) -> bytes:
        if (key := self._prefix + key) not in self.used:
            if key not in self._stored and self._folder is None:
                raise UnusableError(f"{quoted(key)} is not among the files stored with this pack.")
            self.used[key] = self._stored[key] if key in self._stored else fetch()
            if sum(map(len, self.used.values())) > _LARGEST_TOTAL:
                raise UnusableError(f"the pack's models pass {_LARGEST_TOTAL >> 20} MiB together.")
        return self.used[key]

    def _model(self, src: str) -> bytes:
        return downloaded(src, self._download) if is_address(src) else _content(self._path(src))

    def _beside(self, src: str, path: str) -> bytes:
        if is_address(src):
            raise UnusableError("a downloaded model must be one file. Publish it as a .glb.")
        # An attempt holds these bytes and is passed on, so a model cannot name just any file.
        if ".." in path.split("/") and not path.lower().endswith(_OF_ITS_PARTS):
            raise UnusableError(f"{quoted(path)} is outside the model's folder. Move it inside.")
        file = self._path(src).parent / path
        self._note(file)
        return _content(file)

    def _path(self, src: str) -> Path:
        for path in self._places(PurePosixPath(src.replace("\\", "/"))):
            self._note(path)
            if os.path.isfile(path):  # noqa: PTH113
                return path
        whose = "this file's" if self._prefix else "the pack's"
        raise UnusableError(
            f"there is no file {quoted(src)}, from {whose} folder or in an assets folder beside "
            "or above it. Check the path."
        )

    def _places(self, src: PurePosixPath) -> Iterator[Path]:
        assert self._folder is not None
        yield self._folder / src
        parts = [part for part in src.parts if part not in ("..", "/")]
        inside = parts[parts.index("assets") + 1 :] if "assets" in parts else parts
        folder = self._folder.resolve()
        yield from (each.joinpath("assets", *inside) for each in (folder, *folder.parents))


def _content(path: Path) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113
        raise UnusableError(f"there is no file {quoted(path.name)} where it says. Copy it there.")
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise UnusableError(f"it is larger than the limit of {LARGEST_FILE >> 20} MiB.")
        return path.read_bytes()
    except OSError as error:
        raise UnusableError(f"{quoted(path.name)} cannot be read: {error.strerror}.") from error
