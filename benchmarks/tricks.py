"""What each of the compiler's tricks gains: the speed with it, over the speed without it.

    python -m benchmarks.tricks [TRICK...]

Each trick is undone by editing a copy of the source, which is then compiled afresh.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.duel import CONTENDER, ratio, started

ROOT = Path(__file__).parents[1]
EVOLUTION, MEGAFAUNA = ("evolution", "random"), ("megafauna", "random")
BOTH, GREEDY = [EVOLUTION, MEGAFAUNA], [EVOLUTION, ("evolution", "greedy")]
LOWERING = "jit/lowering.py"
FROM_THE_END = (
    "    if context.enable_boundscheck:\n        length",
    "    if True:\n        length",
    "        if context.enable_nrt:",
    "        if True:",
    "        cgutils.do_boundscheck(context, builder, index, length)\n",
    "",
)

# The loads that each is meant for, its file, and then each text to replace, with what replaces it.
TRICKS: dict[str, Any] = {
    "prefetching": ([("evolution", "vector")], LOWERING, "builder.call(fetch,", "(fetch,"),
    "padding": (GREEDY, "jit/records.py", "if gap := -", "if gap := 0 * -"),
    "half rows": (GREEDY, "evolution/fast/rows.py", "@faster(plain.copy_row)", ""),
    "sorting network": ([EVOLUTION], "evolution/fast/cards.py", "@faster(plain.sort_hand)", ""),
    "bit deposit": ([MEGAFAUNA], LOWERING, 'has_feature(context, "bmi2")', "False"),
    "unpredictable": (BOTH, "jit/lane_lowering.py", "chosen.set_metadata(", "("),
    "short loops": ([MEGAFAUNA], "jit/numba_internals.py", 'opname == "br"', 'opname == ""'),
    "aliasing": (GREEDY, LOWERING, 'access.set_metadata("tbaa"', '("tbaa"'),
    "no negative indices": ([EVOLUTION], LOWERING, *FROM_THE_END),
    "twins": (BOTH, "jit/kernels.py", 'getattr(function, "twin", function)', "function"),
}


def main() -> None:
    with started([sys.executable, CONTENDER], PYTHONPATH=str(ROOT)) as whole:
        for name in sys.argv[1:] or TRICKS:
            loads, file, *texts = TRICKS[name]
            with tempfile.TemporaryDirectory() as folder:
                for package in ("dinolab", "sim", "policies", "experiments"):
                    shutil.copytree(ROOT / package, Path(folder, package))
                source = Path(folder, "sim", file)
                text = source.read_text(encoding="utf-8")
                for old, new in zip(texts[::2], texts[1::2], strict=True):
                    assert old in text, f"{file} no longer has the trick {name}"
                    text = text.replace(old, new)
                source.write_text(text, encoding="utf-8")
                command = [sys.executable, CONTENDER]
                with started(command, PYTHONPATH=folder, DINOLAB_CACHE=folder) as without:
                    gains = [
                        f"{' '.join(load)} {ratio(whole, without, [*load, None]):.3f}"
                        for load in loads
                    ]
            print(f"{name}: {', '.join(gains)}", flush=True)


if __name__ == "__main__":
    main()
