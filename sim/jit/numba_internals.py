"""All that we use of Numba's private API. Check this file when raising Numba's version.

It fits Numba's compiler to kernels, which are many small functions whose loops are short.
"""

from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils as cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder, Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import register_pass
from numba.core.imputils import RefType as RefType, iternext_impl as iternext_impl
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.core.typed_passes import NativeLowering
from numba.core.typing import signature as signature
from numba.core.typing.templates import AttributeTemplate as AttributeTemplate
from numba.np.arrayobj import (
    populate_array as populate_array,
    record_getattr as record_getattr,
    record_setattr as record_setattr,
)

from sim.jit.machine_code import MachineCode

WORD = ir.IntType(64)
RUNTIME = ("Py", "_Py", "NRT", "numba")  # how the symbols of Python and of Numba begin
compiler_lock = global_compiler_lock
# Kernels never allocate and never raise, which spares reference counts and division checks.
KERNEL_OPTIONS = {"_nrt": False, "error_model": "numpy"}
# LLVM unrolls a loop of unknown length eight times, and adds a second loop for the remainder. Over
# a hand or a row that only gives the processor more branches to guess wrong.
SHORT_LOOP_HINTS = (
    ["llvm.loop.unroll.runtime.disable"],
    ["llvm.loop.isvectorized", ir.IntType(32)(1)],
)


class _Lower(Lower):  # type: ignore[misc]
    def post_lower(self) -> None:
        """Marks every branch, since LLVM merges blocks and any branch may come to close a loop."""
        loop = ir.MDValue(self.module, [], name=str(len(self.module.metadata)))
        loop.operands = (loop, *(self.module.add_metadata(hint) for hint in SHORT_LOOP_HINTS))
        for block in self.function.blocks:
            if block.terminator and block.terminator.opname == "br":
                block.terminator.set_metadata("llvm.loop", loop)
        if getattr(self.func_ir.func_id.func, "is_outlined", False):
            self.function.attributes.discard("alwaysinline")
            self.function.attributes.add("noinline")
        super().post_lower()


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "dinolab_lowering"
    lowering_class = _Lower


class KernelCompiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if step is NativeLowering else step, title)
            for step, title in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """Code that is only linked into entry points, which are optimised and assembled whole.

    Numba would do both for each function too, with all that it calls, which doubles the wait.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@cache
def compile_part(function: Any, args: tuple[Any, ...]) -> Any:
    """A function that kernels call. They find it under its `library`."""
    typing, target, flags = cpu_target.typing_context, cpu_target.target_context, Flags()
    cpu_target.options.parse_as_flags(flags, KERNEL_OPTIONS | {"nopython": True})
    flags.forceinline = flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    part = _Part(target.codegen(), function.__qualname__)
    compiled = compile_extra(
        typing, target, function, args, None, flags, {}, part, pipeline_class=KernelCompiler
    )
    target.insert_user_function(part, compiled.fndesc, [part])
    return compiled


def link_entry(part: Any, symbol: str) -> MachineCode:
    """A C function that calls a compiled part, and returns 0 if that fails."""
    context, described = cpu_target.target_context, part.fndesc
    library = context.codegen().create_library(symbol)
    library.enable_object_caching()
    module = library.create_ir_module(symbol)
    pointers = [context.get_value_type(kind) for kind in described.argtypes]
    entry = ir.Function(module, ir.FunctionType(WORD, pointers), symbol)
    builder = ir.IRBuilder(entry.append_basic_block())
    status, result = context.call_conv.call_function(
        builder,
        context.declare_function(module, described),
        described.restype,
        described.argtypes,
        entry.args,
    )
    result = context.cast(builder, result, described.restype, types.int64)
    builder.ret(builder.select(status.is_error, WORD(0), result))
    library.add_linking_library(part.library)
    library.add_ir_module(module)
    library.finalize()
    linked = [*library._final_module.functions, *library._final_module.global_variables]
    uses_python = any(one.is_declaration and one.name.startswith(RUNTIME) for one in linked)
    is_portable = not uses_python and not library.has_dynamic_globals
    return MachineCode(symbol, library._get_compiled_object(), is_portable)


def has_feature(context: Any, name: str) -> bool:
    """Of the processor that is compiled for."""
    return f"+{name}" in context.codegen().magic_tuple()[2].split(",")
