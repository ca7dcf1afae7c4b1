"""Compiled entry points as object files. Loading one needs LLVM, and spares starting Numba."""

import hashlib
from functools import cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm

DIGEST_BYTES = 32

_engines: list[Any] = []  # each owns its machine code


class MachineCode(NamedTuple):
    symbol: str
    content: bytes

    def packed(self) -> bytes:
        return hashlib.sha256(self.content).digest() + self.content

    def load(self) -> int:
        """The entry's address."""
        _start_llvm()
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        engine.add_object_file(llvm.ObjectFileRef.from_data(self.content))
        engine.finalize_object()
        _engines.append(engine)
        return int(engine.get_function_address(self.symbol))


def unpacked(symbol: str, stored: bytes) -> MachineCode | None:
    """None if it is damaged, since a flipped bit in machine code could do anything."""
    code = MachineCode(symbol, stored[DIGEST_BYTES:])
    return code if code.packed() == stored else None


def processor() -> tuple[str, str]:
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


@cache
def _start_llvm() -> None:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
