"""Numba's compiler, fitted to kernels: many small functions, whose loops are short."""

from functools import cache
from typing import Any

from llvmlite import ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder, Flags, compile_extra
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.core.typed_passes import NativeLowering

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
