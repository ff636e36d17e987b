"""What is wrong with a file, and where."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, NoReturn, TypeAlias

from drillbay.errors import UnusableError

Severity: TypeAlias = Literal["error", "warning"]

MOST_PROBLEMS = 200
"""Of each severity. Past this, reading stops for errors and warnings are left out."""


@dataclass(frozen=True)
class Problem:
    severity: Severity
    where: str
    """The file, then the line and the field where there are any: `pump.json:41: steps[3].goal`."""
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {'warning: ' if self.severity == 'warning' else ''}{self.message}"


class FileProblems(UnusableError):
    """A file cannot be used. `problems` holds its errors and its warnings."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refuse(where: str, message: str) -> NoReturn:
    raise FileProblems([Problem("error", where, message)]) from None


class Report:
    """Gathers one file's problems, so that its author sees them all at once."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.errors = self.warnings = 0
        self._lines: dict[Problem, int] = {}

    @property
    def problems(self) -> tuple[Problem, ...]:
        """In the order of the file's lines."""
        return tuple(sorted(self._lines, key=self._lines.__getitem__))

    @property
    def wants_warnings(self) -> bool:
        return self.warnings <= MOST_PROBLEMS

    def where(self, line: int, path: str, origin: str = "") -> str:
        """`origin` names what stands in for the line, such as a `--set` argument."""
        place = f"{self.name}:{line}" if line and not origin else self.name
        return _printable(": ".join(part for part in (place, origin, path) if part))

    def add(self, severity: Severity, line: int, path: str, message: str, origin: str = "") -> None:
        problem = Problem(severity, self.where(line, path, origin), _printable(message))
        if problem in self._lines:
            return
        if severity == "error":
            self.errors += 1
            if self.errors > MOST_PROBLEMS:
                stop = f"stopped after {MOST_PROBLEMS} errors. Mend these, then check it again."
                raise FileProblems([*self.problems, Problem("error", self.name, stop)])
        elif not self.wants_warnings:
            return
        else:
            self.warnings += 1
            if not self.wants_warnings:
                problem = Problem("warning", self.name, "further warnings are left out.")
        self._lines[problem] = line

    def stop(self, line: int, path: str, message: str, origin: str = "") -> NoReturn:
        """For an error after which nothing more can be read."""
        self.add("error", line, path, message, origin)
        raise FileProblems(self.problems) from None

    def adopt(self, warnings: Iterable[Problem]) -> None:
        """Those of a file that this one names. They come first."""
        self._lines |= dict.fromkeys(warnings, -1)

    def raise_errors(self) -> None:
        if self.errors:
            raise FileProblems(self.problems)


def quoted(text: str) -> str:
    """Someone's text, short enough for a message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append: the nearest known word, else all of them if they are few."""
    options = {option.casefold(): option for option in known}
    word, candidates = word[:100].casefold(), sorted(options)
    if len(candidates) > 1000:  # Comparing is slow, so take only its alphabetical neighbours.
        place = bisect(candidates, word)
        candidates = candidates[max(0, place - 25) : place + 25]
    if near := get_close_matches(word, candidates, n=1):
        return f" Did you mean {quoted(options[near[0]])}?"
    if 0 < len(options) <= 12:
        return f" Choose from {', '.join(map(quoted, options.values()))}."
    return ""


def _printable(text: str) -> str:
    """Keeps a problem on one line, and a file's control characters away from the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
