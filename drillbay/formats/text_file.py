"""Opens a text file however an editor or a shell saved it."""

import codecs
import io
import stat
from collections.abc import Iterator
from pathlib import Path

from drillbay.formats.problems import refuse

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNDECODED = "\0"
_MIB = 1 << 20


def _mark_undecoded(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _UNDECODED, error.end


# A strict decoder fails a whole block at a time, and so cannot say on which line.
codecs.register_error("drillbay.mark", _mark_undecoded)


def read_lines(path: Path, name: str, most_bytes: int, longest_line: int) -> Iterator[str]:
    """Each line, ending in a plain newline whatever the file uses. `name` is for messages."""
    too_big = f"it is larger than the limit of {most_bytes // _MIB} MiB."
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            refuse(name, "this is a folder. Give the path of a file.")
        if status.st_size > most_bytes:
            refuse(name, too_big)
        with path.open("rb") as raw:
            stream = io.TextIOWrapper(raw, _encoding(raw.peek(4)), errors="drillbay.mark")
            number = total = 0
            while line := stream.readline(longest_line + 1):
                number, total = number + 1, total + len(line)
                if _UNDECODED in line:
                    refuse(f"{name}:{number}", "this is not UTF-8 or UTF-16 text. Save as UTF-8.")
                if total > most_bytes:  # A pipe has no size to ask for.
                    refuse(name, too_big)
                if len(line) > longest_line:
                    refuse(f"{name}:{number}", f"a line may have {longest_line:,} characters.")
                # Files that were joined end to end have a mark at the start of each.
                yield line.lstrip("\ufeff")
    except FileNotFoundError:
        refuse(name, "there is no such file. Check the path.")
    except OSError as error:
        refuse(name, f"it cannot be read ({error.strerror or error}). Check the path and access.")
    except ValueError:
        refuse(ascii(name), "this cannot be the name of a file. Check the path.")


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # JSON begins with an ASCII character, whose other byte in UTF-16 is zero.
    if start[:1] == b"\0":
        return "utf-16-be"
    return "utf-16-le" if start[1:2] == b"\0" else "utf-8"
