"""Numba's compiler, told that a game's loops are short.

LLVM unrolls a loop of unknown length eight times, and adds a second loop for the remainder. Over a
hand or a row that only gives the processor more branches to guess wrong.
"""

from typing import Any

from llvmlite import ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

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
