"""The model file: named arrays and one JSON description, in safetensors format. It holds no code."""

import json
import zlib
from typing import Any

import numpy as np

from wenmai.core.errors import FileError, ModelError, StrPath
from wenmai.core.files import path_of, replacing
from wenmai.core.memory import Array

FORMAT = 1
DTYPES = {"U8": "<u1", "U16": "<u2", "U32": "<u4", "U64": "<u8", "I32": "<i4", "I64": "<i8", "F32": "<f4"}


def write(path: StrPath, description: Any, arrays: dict[str, Array]) -> None:
    """Write the file, or leave the old one untouched."""
    from safetensors.numpy import save

    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    entry = {"format": FORMAT, "checksum": _checksum(description, arrays), "model": description}
    with replacing(path) as file:
        file.write(save(arrays, metadata={"wenmai": json.dumps(entry)}))


def read(path: StrPath) -> tuple[Any, dict[str, Array]]:
    """The description and the arrays.

    The arrays are views of one private copy of the file, so overwriting the file cannot harm a model
    in use. The library's own reader would hold a second copy at the peak.
    """
    try:
        with open(path_of(path), "rb") as file:
            start = file.read(9)
            if start[8:] != b"{":
                raise ModelError("not a wenmai model; `wenmai train` and `save` make them", path)
            file.seek(0)
            content = np.fromfile(file, np.uint8)
    except OSError as error:
        raise FileError(f"cannot read it: {error.strerror}", path) from error
    try:
        body = 8 + int.from_bytes(start[:8], "little")
        header = json.loads(content[8:body].tobytes())
        if "wenmai" not in header.get("__metadata__", ()):
            raise ModelError("a safetensors file, but not a wenmai model", path)
        entry = json.loads(header.pop("__metadata__")["wenmai"])
        if entry["format"] > FORMAT:
            problem = f"the model has format {entry['format']}, newer than this wenmai's {FORMAT}"
            raise ModelError(f"{problem}; upgrade wenmai", path)
        arrays = {
            name: content[body:][slice(*at["data_offsets"])].view(DTYPES[at["dtype"]]).reshape(at["shape"])
            for name, at in header.items()
        }
        if entry["checksum"] != _checksum(entry["model"], arrays):
            raise ValueError("wrong checksum")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ModelError("the model is truncated or damaged; copy or train it again", path) from error
    return entry["model"], arrays


def _checksum(description: Any, arrays: dict[str, Array]) -> int:
    checksum = zlib.crc32(json.dumps(description).encode())
    for name in sorted(arrays):
        checksum = zlib.crc32(arrays[name].reshape(-1).data, checksum)
    return checksum
