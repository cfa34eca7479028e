"""Files that are whole or absent, and show any damage.

Each holds

    the SHA-256 of the rest in hex, and a newline
    a JSON object on one line
    the bytes of the little-endian arrays that the object lists, if any
"""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tilewalk.kernels import Array
from tilewalk.saving import replacing


class DamagedError(Exception):
    """The file is not as it was written."""


def write_sealed(path: Path, header: dict[str, Any], arrays: Sequence[Array]) -> None:
    arrays = [np.asarray(array, array.dtype.newbyteorder("<")) for array in arrays]
    header = {**header, "arrays": [(array.dtype.str, len(array)) for array in arrays]}
    parts = [json.dumps(header).encode() + b"\n", *(array.data for array in arrays)]
    with replacing(path) as file:
        file.writelines([_seal(parts), *parts])


def read_sealed(path: Path) -> tuple[dict[str, Any], list[Array]]:
    with path.open("rb") as file:
        seal, line, data = file.readline(), file.readline(), file.read()
    if seal != _seal([line, data]):
        raise DamagedError
    header, arrays, offset = json.loads(line), [], 0
    for kind, length in header.get("arrays", ()):
        array = np.frombuffer(data, kind, length, offset)
        arrays.append(array.astype(array.dtype.newbyteorder("=")))
        offset += array.nbytes
    return header, arrays


def _seal(parts: Sequence[bytes]) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest().encode() + b"\n"
