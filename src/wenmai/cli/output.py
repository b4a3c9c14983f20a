"""Where a command's results go, and in which format."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

import click

from wenmai.cli.options import Decorator, gathered
from wenmai.core.errors import FileError
from wenmai.core.files import replacing


class Output:
    """A file or standard output. Without a `format`, a terminal gets a table and all else the `usual` one."""

    def __init__(self, path: str | None, format: str | None, usual: str) -> None:
        self._path = None if path == "-" else path
        if self._path is None and sys.stdout is None:
            raise FileError("cannot write it: it is closed", "<stdout>")
        self._terminal = self._path is None and sys.stdout.isatty()
        self.format = format or ("table" if self._terminal else usual)
        self.colour = self._terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

    def write(self, data: bytes) -> None:
        """Write the whole output."""
        with self.opened() as write:
            write(data)

    @contextmanager
    def opened(self) -> Iterator[Callable[[bytes], object]]:
        """A function that writes UTF-8. A file takes its name only if the block succeeds."""
        if self._path is None:
            yield self._to_standard_output
            return
        with ExitStack() as stack:
            file = stack.enter_context(replacing(self._path))
            if self._path.endswith(".gz"):
                import gzip

                yield stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0)).write
            elif self._path.endswith(".xz"):
                import lzma

                yield stack.enter_context(lzma.LZMAFile(file, "wb")).write
            else:
                yield lambda data: _send(file, data)

    def is_out_of_sight(self) -> bool:
        """Whether a progress bar can have the screen. What goes into a pipe often ends up there too."""
        status = _status(self._path or sys.stdout)
        return status is None or stat.S_ISREG(status.st_mode) or os.path.samestat(status, os.stat(os.devnull))

    def refuse_to_replace(self, *inputs: str | None) -> None:
        """Fail if the output is one of these files."""
        if self._path:
            refuse_to_replace(self._path, *inputs)

    def refuse_to_extend(self, source: str | IO[Any]) -> None:
        """With `wenmai cut a >> a`, the input would never end."""
        own, other = None if self._path else _status(sys.stdout), _status(source)
        if own and other and stat.S_ISREG(own.st_mode) and os.path.samestat(own, other):
            name = source if isinstance(source, str) else "<stdin>"
            raise FileError("this is both the input and standard output: use -o to replace a file", name)

    def _to_standard_output(self, data: bytes) -> None:
        if self._terminal and self.format in ("table", "text"):  # for eyes, so in the terminal's encoding
            data = data.decode().encode(sys.stdout.encoding, "backslashreplace")
        try:
            _send(sys.stdout.buffer, data)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise FileError(f"cannot write it: {error.strerror}", "<stdout>") from error


def writes(*formats: str, usual: str) -> Decorator:
    """The options of a command that can write these formats."""
    default = "a table" if usual == "table" else f"a table on a terminal, and {usual} elsewhere"
    return gathered(
        "output",
        lambda output, format: Output(output, format, usual),
        click.option("-f", "--format", type=click.Choice(formats), help=f"By default, {default}."),
        click.option(
            "-o",
            "--output",
            type=click.Path(readable=False, allow_dash=True),
            metavar="FILE",
            help="Write to this file, which is replaced only on success.",
        ),
    )


def refuse_to_replace(path: str, *inputs: str | None) -> None:
    """Fail if `path` is one of the inputs, under any name."""
    own = _status(path)
    for other in map(_status, filter(None, inputs)):
        if own and other and os.path.samestat(own, other):
            raise FileError("this is an input, and writing to it would lose it: give -o another name", path)


def check_writable(path: str) -> None:
    """Fail now if the file could not be written later. A pipe is left alone, since it opens only once."""

    class Rehearsed(Exception):
        pass

    status = _status(path)
    if not (status and stat.S_ISFIFO(status.st_mode)):
        with suppress(Rehearsed), replacing(path):
            raise Rehearsed


def _send(stream: IO[bytes], data: bytes) -> None:
    rest = memoryview(data)
    while rest:  # under `python -u` the stream is raw, and may take only a part
        rest = rest[stream.write(rest) :]
    stream.flush()


def _status(file: str | IO[Any]) -> os.stat_result | None:
    try:
        return os.stat(file if isinstance(file, str) else file.fileno())
    except (OSError, ValueError):
        return None
