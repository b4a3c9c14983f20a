"""What a network sees: one feature for each template at each token, as a CRF does.

Where a CRF's feature has a weight for each label, a network's has an embedding.
"""

from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import i64, mix, size, u64
from cython.cimports.wenmai.labelling.features import Features
from cython.cimports.wenmai.labelling.observer import Observer, Source
from cython.cimports.wenmai.text.columns import Columns

from wenmai.core.errors import require
from wenmai.core.memory import Array


@cython.final
@cython.cclass
class Inputs:
    """A token has `count` features, of which the k-th reads the (attribute, offset) pairs `readings[k]`."""

    def __init__(
        self, templates: Sequence[str], observer: Observer, labels: Sequence[str], scheme: str | None
    ) -> None:
        self.features = Features(templates, observer, labels, scheme)
        require(not self.features.moving, "a network takes no edge templates; they are for the method crf")
        self.readings = [
            [(name, offset - place) for name, offset in pattern.readings]
            for pattern in self.features.patterns[1:]
            for place in range(pattern.first, pattern.first + pattern.size)
        ]
        self.count = len(self.readings)

    def keys_of(self, tokens: Columns) -> Array:
        """The key of each feature of each token."""
        n: size = tokens.columns[0].count
        keys, arena = np.empty((n, self.count), np.uint64), Arena()
        if n:
            sources: cython.pointer[Source] = self.features.observer.observe(tokens.columns, arena)
            memcpy(data_of(keys), self.keys(sources, 0, n, arena), keys.nbytes)
        return keys

    def keys(
        self, sources: cython.pointer[cython.const[Source]], start: size, length: size, arena: Arena
    ) -> cython.pointer[u64]:
        """The same for `length` tokens from `start`."""
        seen: size = self.features.observer.source_count
        moved = cython.cast(cython.pointer[Source], arena.take(seen, cython.sizeof(Source)))
        k: size
        for k in range(seen):
            moved[k] = sources[k]
            moved[k].symbols += start
        keys = cython.cast(cython.pointer[u64], arena.take(length * self.count, cython.sizeof(u64)))
        column: cython.pointer[u64] = keys
        shift: size
        t: size
        for k in range(1, self.features.count):
            anchors: size = self.features.anchors(k, length)
            shared = cython.cast(cython.pointer[u64], arena.take(anchors, cython.sizeof(u64)))
            self.features.write_keys(k, moved, length, shared)
            # The templates of one pattern share a key, but each needs an embedding of its own.
            for shift in range(anchors - length, -1, -1):
                for t in range(length):
                    column[t * self.count] = mix(shared[t + shift], shift)
                column += 1
        return keys


def numbered(keys: Array, table: HashTable) -> Array:
    """The keys' numbers in the table, to which any new ones are added."""
    numbers = np.empty(keys.shape, np.int64)
    table.number_all(
        cython.cast(cython.pointer[u64], data_of(keys)),
        keys.size,
        cython.cast(cython.pointer[i64], data_of(numbers)),
    )
    return numbers.astype(np.int32)
