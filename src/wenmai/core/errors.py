"""The errors that wenmai raises. Each says what is wrong, where, and how to mend it."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeVar

StrPath = str | os.PathLike[str]
T = TypeVar("T")


class Error(Exception):
    """The base of every error that bad input can cause."""


class InputError(Error, ValueError):
    """A value that cannot be used."""


class InputTypeError(Error, TypeError):
    """A value of the wrong type, such as a `str` where a list belongs."""


class FileError(Error):
    """A file that cannot be read, written or understood."""

    def __init__(self, problem: str, path: StrPath, line: int | None = None) -> None:
        super().__init__(problem, path, line)
        self.problem, self.path, self.line = problem, os.fspath(path), line

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.problem}" if self.line else f"{self.path}: {self.problem}"


class ModelError(FileError):
    """A model file that is damaged, or newer than this version of wenmai."""


def require(condition: object, problem: str) -> None:
    """Raise `InputError(problem)` unless the condition holds."""
    if not condition:
        raise InputError(problem)


def listed(items: Iterable[T], expected: str) -> list[T]:
    """Return the items as a list, refusing a lone string, which would be read letter by letter."""
    if type(items) is list:
        return items
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputTypeError(f"expected {expected}, not {type(items).__name__} {items!r:.40}")
    return list(items)
