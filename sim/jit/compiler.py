"""Compiles entry points with Numba."""

from collections.abc import Callable, Sequence
from typing import Any

import numba
from llvmlite.binding import address_of_symbol
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from sim.jit import lane_lowering, unit_lowering  # noqa: F401 (they register primitives)
from sim.jit.lowering import numba_type
from sim.jit.machine_code import MachineCode
from sim.jit.pipeline import KERNEL_OPTIONS, KernelCompiler
from sim.jit.records import Record


def entry_signature(classes: Sequence[type[Record]]) -> Any:
    return numba.int64(*map(numba_type, classes))


def compile_kernel(function: Callable[..., int], classes: Sequence[type[Record]]) -> Any:
    signature = entry_signature(classes)
    return numba.cfunc(signature, pipeline_class=KernelCompiler, **KERNEL_OPTIONS)(function)


def machine_code(compiled: Any) -> MachineCode | None:
    """None if it holds addresses of this process, as it does for a user's large arrays."""
    library = compiled._library
    if library.has_dynamic_globals:
        return None
    module = library._final_module
    values = [*module.functions, *module.global_variables]
    imports = [
        one.name for one in values if one.is_declaration and not one.name.startswith("llvm.")
    ]
    return MachineCode(compiled.native_name, imports, library._get_compiled_object())


def start_runtime(symbols: Sequence[str]) -> None:
    """For a user's code that makes arrays or raises exceptions."""
    rtsys.initialize(cpu_target.target_context)
    if not all(map(address_of_symbol, symbols)):
        cpu_target.target_context.refresh()  # which imports all the rest of Numba
