"""What the HMM sees of a token: the values of a few sets of its attributes, each as one key."""

from collections.abc import Callable, Sequence

import cython
import numpy as np
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import mix, size, u32, u64
from cython.cimports.wenmai.labelling.hmm.clues import Clue
from cython.cimports.wenmai.labelling.observer import Observer, Source, record_of
from cython.cimports.wenmai.text.columns import Columns

from wenmai.core.errors import require
from wenmai.core.memory import Array


@cython.final
@cython.cclass
class Clues:
    """The outputs, then the empty clue that all words share, then the hints."""

    def __init__(
        self,
        outputs: Sequence[str],
        hints: Sequence[tuple[float, Sequence[str]]],
        observe: Callable[[Sequence[str]], Observer],
    ) -> None:
        clues = [clue.split() for clue in [*outputs, "", *[clue for _, chain in hints for clue in chain]]]
        self.observer = observe(sorted({name for clue in clues for name in clue}))
        self.memory, self.count, self.outputs = Arena(), len(clues), len(outputs)
        self.clues = cython.cast(cython.pointer[Clue], self.memory.zeros(self.count, cython.sizeof(Clue)))
        number: size
        for number, names in enumerate(clues):
            self.clues[number].count = len(names)
            self.clues[number].source = self.observer.places[names[0]][0] if 0 < number < self.outputs else 0
            for k, name in enumerate(names):
                source, index = self.observer.places[name]
                require(k < 4 and source == self.clues[number].source, "a clue must read one record")
                self.clues[number].indexes[k] = index

    def keys_of(self, tokens: Columns) -> Array:
        """The key of each clue at each position."""
        n: size = tokens.columns[0].count
        keys = np.empty((n, self.count), np.uint64)
        out = cython.cast(cython.pointer[u64], data_of(keys))
        sources: cython.pointer[Source] = self.observer.observe(tokens.columns, tokens.arena)
        t: size
        k: size
        for k in range(self.count):
            source: cython.pointer[Source] = sources + self.clues[k].source
            for t in range(n):
                out[t * self.count + k] = self.key(k, record_of(source, source.symbols[t]))
        return keys

    def key(self, number: size, record: cython.pointer[cython.const[u32]]) -> u64:
        key: u64 = mix(0, number + 1)
        k: size
        for k in range(self.clues[number].count):
            key = mix(key, record[self.clues[number].indexes[k]])
        return key
