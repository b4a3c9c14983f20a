"""Arrays in, arrays out, no linguistics.

The dense kernels are built from one source for any CPU and again for AVX2. Both builds give the same
answers; the one that suits this CPU takes the modules' names here, before anything imports them.
"""

import os
import sys
from importlib import import_module

from wenmai.core.memory import HAS_AVX2

BUILD = "avx2" if HAS_AVX2 and os.environ.get("WENMAI_KERNELS") != "baseline" else "baseline"


def choose(name: str) -> None:
    """Give a dense kernel its name. One that few programs need is chosen by the package that uses it."""
    globals()[name] = sys.modules[f"{__name__}.{name}"] = import_module(f"{__name__}.{BUILD}.{name}")


for _name in ("passes", "chain", "linear", "adagrad", "pruning"):  # each after those that it calls
    choose(_name)
