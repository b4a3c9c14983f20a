"""Training data as integers: features are extracted once, numbered, and given room for their weights.

A corpus with its own standard has every feature twice: once shared, and once for that standard alone
(Daumé, 2007). The second copy takes up what is peculiar to it, and is dropped after training.
"""

import zlib
from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import i32, i64, mix, size, u32, u64
from cython.cimports.wenmai.labelling.examples import Example
from cython.cimports.wenmai.labelling.features import Features, Plan
from cython.cimports.wenmai.labelling.observer import Source
from cython.cimports.wenmai.text.columns import Columns

from wenmai.core.memory import Array


@cython.final
@cython.cclass
class Examples:
    """Room for `most` labelled sequences."""

    def __init__(self, features: Features, most: size) -> None:
        self.features = features
        self.count = 0
        self.numbers = HashTable()
        self.memory = Arena()
        self.examples = cython.cast(cython.pointer[Example], self.memory.take(most, cython.sizeof(Example)))

    def add(self, tokens: Columns, labels: Sequence[int], weight: float, standard: str | None) -> None:
        """Add a sequence that is not empty. One of weight 0 is held out, and brings no new features."""
        n: size = len(labels)
        terms: size = self.features.terms(n)
        copies: size = 1 if standard is None else 2
        sources: cython.pointer[Source] = self.features.observer.observe(tokens.columns, tokens.arena)
        keys = cython.cast(cython.pointer[u64], tokens.arena.take(copies * terms, cython.sizeof(u64)))
        numbers = cython.cast(cython.pointer[i64], tokens.arena.take(copies * terms, cython.sizeof(i64)))
        k: size
        written: size = 0
        for k in range(self.features.count):
            written += self.features.write_keys(k, sources, n, keys + written)
        if standard is not None:
            salt: u64 = zlib.crc32(standard.encode())
            for k in range(terms):
                keys[terms + k] = mix(keys[k], salt)
        if weight:
            self.numbers.number_all(keys, copies * terms, numbers)
        else:
            self.numbers.get_all(keys, copies * terms, numbers)

        stored = cython.cast(cython.pointer[i32], self.memory.take(copies * terms + n, cython.sizeof(i32)))
        for k in range(n):
            stored[k] = labels[k]
        for k in range(copies * terms):
            stored[n + k] = numbers[k]
        self.examples[self.count] = Example(
            features=stored + n, labels=stored, length=n, copies=copies, weight=weight
        )
        self.count += 1

    def take_keys(self) -> Array:
        """Each feature's key. No more examples can be added after this."""
        numbers, self.numbers = self.numbers, None
        return numbers.keys()

    def census(self, features: size) -> tuple[Array, Array, Array, Array]:
        """For each feature: its count, its full row's length, and whether it is an edge's, and shared."""
        arrays = np.zeros((4, features), np.int32)
        counts = cython.cast(cython.pointer[i32], data_of(arrays))
        lengths, edges, shared = counts + features, counts + 2 * features, counts + 3 * features
        i: size
        copy: size
        pattern: size
        for i in range(self.count):
            example: Example = self.examples[i]
            term: cython.pointer[i32] = example.features
            for copy in range(example.copies if example.weight else 0):
                for pattern in range(self.features.count):
                    plan: Plan = self.features.plans[pattern]
                    length: i32 = (self.features.labels if plan.edge else plan.rows) * self.features.width
                    for _ in range(self.features.anchors(pattern, example.length)):
                        counts[term[0]] += 1
                        lengths[term[0]], edges[term[0]], shared[term[0]] = length, plan.edge, copy == 0
                        term += 1
        return arrays[0].copy(), arrays[1].copy(), arrays[2] != 0, arrays[3] != 0

    def seen_slots(self, wanted: Array, most: size) -> Array:
        """`feature << 32 | slot` wherever a wanted feature meets a right label, sorted and distinct."""
        pairs = np.empty(most, np.uint64)
        out = cython.cast(cython.pointer[u64], data_of(pairs))
        is_wanted = cython.cast(cython.p_char, data_of(wanted))
        written: size = 0
        i: size
        pattern: size
        anchor: size
        for i in range(self.count):
            example: Example = self.examples[i]
            term: cython.pointer[i32] = example.features
            for _ in range(example.copies if example.weight else 0):
                for pattern in range(self.features.count):
                    for anchor in range(self.features.anchors(pattern, example.length)):
                        if is_wanted[term[0]]:
                            written += _right_slots(
                                self.features, pattern, example, anchor, term[0], out + written
                            )
                        term += 1
        pairs = pairs[:written]
        pairs.sort()
        return pairs[np.append(True, pairs[1:] != pairs[: written - 1])] if written else pairs

    def write_targets(self, example: Example, targets: cython.pointer[i32]) -> size:
        """Write the target of each of the example's terms, and return their number."""
        written: size = 0
        pattern: size
        for _ in range(example.copies):
            for pattern in range(self.features.count):
                written += self.features.write_targets(pattern, example.length, targets + written)
        return written


@cython.cfunc
@cython.exceptval(check=False)
def _right_slots(
    features: Features, pattern: size, example: Example, anchor: size, feature: u64, out: cython.pointer[u64]
) -> size:
    plan: cython.pointer[Plan] = features.plans + pattern
    if plan.edge:
        out[0] = feature << 32 | cython.cast(
            u32, example.labels[anchor] * features.width + example.labels[anchor + 1]
        )
        return 1
    first: size = anchor - (plan.rows - 1)  # the position that the row's first part scores
    written: size = 0
    t: size
    for t in range(max(first, 0), min(anchor + 1, example.length)):
        out[written] = feature << 32 | cython.cast(u32, (t - first) * features.width + example.labels[t])
        written += 1
    return written
