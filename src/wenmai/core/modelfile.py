"""The model file: named arrays and one JSON description, in safetensors format. It holds no code."""

import json
import os
import zlib
from io import BufferedReader
from typing import Any

import numpy as np

from wenmai.core.errors import FileError, ModelError, StrPath
from wenmai.core.files import path_of, replacing
from wenmai.core.memory import Array, aligned

FORMAT = 1
DTYPES = {
    "U8": "<u1",
    "U16": "<u2",
    "U32": "<u4",
    "U64": "<u8",
    "I32": "<i4",
    "I64": "<i8",
    "F32": "<f4",
    "F64": "<f8",
}


def write(path: StrPath, description: Any, arrays: dict[str, Array]) -> None:
    """Write the file, or leave the old one untouched."""
    from safetensors.numpy import save

    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    entry = {"format": FORMAT, "checksum": _checksum(description, arrays), "model": description}
    with replacing(path) as file:
        file.write(save(arrays, metadata={"wenmai": json.dumps(entry)}))


def read(path: StrPath) -> tuple[Any, dict[str, Array]]:
    """The description and the arrays.

    The arrays are private copies, so overwriting the file cannot harm a model in use. The library's own
    reader would hold them twice at the peak, and would not start each on a cache line.
    """
    name = path_of(path)
    try:
        with open(name, "rb") as file:
            return _read(file, path)
    except OSError as error:
        raise FileError(f"cannot read it: {error.strerror}", path) from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ModelError("the model is truncated or damaged; copy or train it again", path) from error


def _read(file: BufferedReader, path: StrPath) -> tuple[Any, dict[str, Array]]:
    if file.peek(9)[8:9] != b"{":
        raise ModelError("not a wenmai model; `wenmai train` and `save` make them", path)
    size = os.fstat(file.fileno()).st_size
    header = json.loads(file.read(min(int.from_bytes(file.read(8), "little"), size)))
    if "wenmai" not in header.get("__metadata__", ()):
        raise ModelError("a safetensors file, but not a wenmai model", path)
    entry = json.loads(header.pop("__metadata__")["wenmai"])
    if entry["format"] > FORMAT:
        problem = f"the model has format {entry['format']}, newer than this wenmai's {FORMAT}"
        raise ModelError(f"{problem}; upgrade wenmai", path)

    body, memory, arrays = file.tell(), aligned(size + 64 * len(header), np.uint8), {}
    for name, place in header.items():
        start, end = place["data_offsets"]
        content, memory = memory[: end - start], memory[(end - start + 63) & -64 :]
        if not 0 <= start <= end <= size - body:
            raise ValueError("an array lies outside the file")
        file.seek(body + start)
        file.readinto(content.data)
        arrays[name] = content.view(DTYPES[place["dtype"]]).reshape(place["shape"])
    if entry["checksum"] != _checksum(entry["model"], arrays):
        raise ValueError("wrong checksum")
    return entry["model"], arrays


def _checksum(description: Any, arrays: dict[str, Array]) -> int:
    checksum = zlib.crc32(json.dumps(description).encode())
    for name in sorted(arrays):
        checksum = zlib.crc32(arrays[name].reshape(-1).data, checksum)
    return checksum
