"""Compiled entry points as object files. Loading one needs LLVM, and spares starting Numba."""

import ctypes
import hashlib
import json
from functools import cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm

DIGEST_BYTES = 32
# What Numba's wrapper calls to report an exception, which a kernel never raises.
REPORTING = (
    "numba_gil_",
    "numba_unpickle",
    "numba_do_raise",
    "numba_runtime_build_excinfo",
    "NRT_Free",
)

_engines: list[Any] = []  # each owns its machine code


class MachineCode(NamedTuple):
    symbol: str
    imports: list[str]
    content: bytes

    def packed(self) -> bytes:
        body = json.dumps([self.symbol, self.imports]).encode() + b"\n" + self.content
        return hashlib.sha256(body).digest() + body


def unpacked(stored: bytes) -> MachineCode | None:
    """None if it is damaged, since a flipped bit in machine code could do anything."""
    digest, body = stored[:DIGEST_BYTES], stored[DIGEST_BYTES:]
    if hashlib.sha256(body).digest() != digest:
        return None
    header, _, content = body.partition(b"\n")
    symbol, imports = json.loads(header)
    return MachineCode(symbol, imports, content)


def processor() -> tuple[str, str]:
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


@cache
def _start_llvm() -> None:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()


def load(code: MachineCode) -> int:
    """The entry's address."""
    _start_llvm()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    missing = [name for name in code.imports if not llvm.address_of_symbol(name)]
    if all(name.startswith(REPORTING) for name in missing):
        for name in missing:  # Numba puts its own in their place, if it starts later
            llvm.add_symbol(name, _address(_unreachable()))
    else:
        from sim.jit.compiler import start_runtime

        start_runtime(missing)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.content))
    engine.finalize_object()
    _engines.append(engine)
    address: int = engine.get_function_address(code.symbol)
    return address


def _address(function: Any) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0


@cache
def _unreachable() -> Any:
    return ctypes.CFUNCTYPE(ctypes.c_void_p)(lambda: None)
