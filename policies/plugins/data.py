"""A plug-in's `DATA`: arrays that it reads by address, so that new ones need no compiling."""

import hashlib
import io
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from policies.policy import Nothing
from sim.errors import InputError, located, quoted
from sim.files import MEGABYTE, read_bytes
from sim.jit import compose
from sim.jit.records import elsewhere

LARGEST = 512 * MEGABYTE  # packed or not


@dataclass(frozen=True)
class Data:
    arrays: dict[str, Any]

    @cached_property
    def content(self) -> bytes:
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, array in self.arrays.items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                    np.save(member, array)
        return file.getvalue()

    @cached_property
    def stored_name(self) -> str:
        return f"weights/{hashlib.sha256(self.content).hexdigest()[:16]}.npz"

    @cached_property
    def record(self) -> Any:
        fields = {name: elsewhere(one.dtype, one.shape) for name, one in self.arrays.items()}
        made = (compose("Data", fields) if fields else Nothing)()
        for name, array in self.arrays.items():
            setattr(made, name, array)
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return Data, (self.arrays,)


def data_from(path: Path) -> Data:
    with located("DATA"):
        given = _read(path)
        return Data({name: _checked(name, given[name]) for name in sorted(given)})


def _read(path: Path) -> dict[str, Any]:
    content = read_bytes(path, LARGEST)
    try:
        if sum(one.file_size for one in zipfile.ZipFile(io.BytesIO(content)).infolist()) <= LARGEST:
            return dict(np.load(io.BytesIO(content), allow_pickle=False))
    except Exception:  # NumPy, zipfile and zlib each have their own
        raise InputError(f"{path} must be an .npz file of numbers, as numpy.savez writes") from None
    raise InputError(f"{path} unpacks to more than {LARGEST // MEGABYTE} MB")


def _checked(name: str, given: Any) -> Any:
    array = np.asarray(given)
    if not (isinstance(name, str) and name.isidentifier()) or name.startswith("_") or name == "tag":
        raise InputError(f"{quoted(name)} cannot be the name of a field")
    if array.dtype.kind not in "biuf" or array.size == 0:
        raise InputError(f"{name} must hold numbers, and at least one")
    # Numba has no half floats. A lone number becomes an array of one.
    dtype = np.float32 if array.dtype == np.float16 else array.dtype.newbyteorder("=")
    return np.array(array, dtype, order="C", ndmin=1)
