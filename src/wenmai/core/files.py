"""Writing a file so that a failure leaves the old one as it was."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from wenmai.core.errors import FileError, InputTypeError, StrPath, require


def path_of(path: StrPath) -> str:
    """The path as a string."""
    if not isinstance(path, str | os.PathLike):
        raise InputTypeError(f"expected a file's path, not {type(path).__name__} {path!r:.40}")
    name = os.fspath(path)
    require("\0" not in str(name), f"{name!r:.60} cannot be a file's path: remove the NUL character")
    return name


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """Write under a temporary name, and take the real name only when the block has succeeded."""
    target = os.path.realpath(path_of(path))
    temporary = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:  # a pipe or a device cannot be renamed over
                yield stream
            return
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"cannot write it: {error.strerror}", path) from error
    finally:
        with suppress(OSError):
            os.remove(temporary)
