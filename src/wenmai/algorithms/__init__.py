"""Arrays in, arrays out, no linguistics.

The dense kernels are built from one source for any CPU and again for AVX2. Both builds give the same
answers; the one that suits this CPU takes the modules' names here, before anything imports them.
"""

import os
import sys
from importlib import import_module

from wenmai.core.memory import HAS_AVX2

BUILD = "avx2" if HAS_AVX2 and os.environ.get("WENMAI_KERNELS") != "baseline" else "baseline"

for _name in ("chain", "linear", "adagrad", "pruning"):
    globals()[_name] = sys.modules[f"{__name__}.{_name}"] = import_module(f"{__name__}.{BUILD}.{_name}")
