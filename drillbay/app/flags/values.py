"""Turns the text that follows a flag into its value, or says what is wrong with it."""

import argparse
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

_Number = TypeVar("_Number", int, float)
_LONGEST_NAME = 80


def between(kind: type[_Number], low: float, high: float) -> Callable[[str], _Number]:
    def convert(text: str) -> _Number:
        try:
            if low <= (number := kind(text)) <= high:
                return number
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not {noun} from {low} to {high}")

    return convert


def window_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,4})[xX](\d{1,4})", text)
    if match is None or not all(64 <= int(side) <= 8192 for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"{text[:40]!r} is not a size such as 1280x800, with each side from 64 to 8192"
        )
    return int(match[1]), int(match[2])


def one_line(text: str) -> str:
    if len(text) > _LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise argparse.ArgumentTypeError(
            f"a name is one line of at most {_LONGEST_NAME} printable characters"
        )
    return text.strip()


def file_path(text: str) -> Path:
    if not text or "\0" in text:
        raise argparse.ArgumentTypeError(f"{text!r} is not a file name")
    return Path(text)
