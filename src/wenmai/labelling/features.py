"""From observations to terms: which features occur, and where their weights are added.

All of a sequence's scores lie in one array, so state and edge features are the same thing to the linear
model and to the optimiser:

    margin | a row for each position | margin | one matrix of label pairs, or one a position | margin

A pattern anchored near an end of the sequence spills into a margin, which nothing reads.
"""

import zlib
from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.wenmai.algorithms.chain import Chain, padded
from cython.cimports.wenmai.algorithms.linear import add_floats
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, i32, mix, size, u32, u64
from cython.cimports.wenmai.labelling.features import Plan, Reading
from cython.cimports.wenmai.labelling.observer import Observer, Source, record_of

from wenmai.labelling.constraints import allowed
from wenmai.labelling.templates import patterns_of


@cython.final
@cython.cclass
class Features:
    """Templates bound to an observer and to a set of labels."""

    def __init__(
        self, templates: Sequence[str], observer: Observer, labels: Sequence[str], scheme: str | None
    ):
        self.patterns = patterns_of(templates)
        self.observer = observer
        self.count, self.labels, self.width = len(self.patterns), len(labels), padded(len(labels))
        self.moving = True in [pattern.edge for pattern in self.patterns[1:]]  # edges differ by position
        places = [pattern.first + end for pattern in self.patterns for end in (0, pattern.size)]
        self.margin = (max(places) - min(places)) * self.width
        self.longest = max(self.margin, self.labels * self.width)  # no row is longer
        self.memory = Arena()
        self.plans = cython.cast(cython.pointer[Plan], self.memory.zeros(self.count, cython.sizeof(Plan)))
        for number, pattern in enumerate(self.patterns):
            plan: cython.pointer[Plan] = self.plans + cython.cast(size, number)
            name = f"{pattern.readings} {pattern.first} {pattern.size} {pattern.edge}"
            plan.seed = mix(0, zlib.crc32(name.encode()))
            plan.arity = len(pattern.readings)
            plan.first, plan.rows, plan.edge = pattern.first, pattern.size, pattern.edge
            for k, (attribute, offset) in enumerate(pattern.readings):
                source, index = observer.places[attribute]
                plan.readings[k] = Reading(source=source, index=index, offset=offset)
        # Rows to add to the first position, to the last, and to each matrix.
        self.masks = np.zeros((self.labels + 2, self.width), np.float32)
        self.masks[:, : self.labels] = np.where(np.vstack(allowed(labels, scheme)), 0, -np.inf)
        self.mask = cython.cast(Floats, data_of(self.masks))

    def anchors(self, pattern: size, length: size) -> size:
        """How many terms the pattern has in a sequence."""
        if self.plans[pattern].edge:
            return length - 1 if self.moving else 1
        return length + self.plans[pattern].rows - 1

    def terms(self, length: size) -> size:
        """How many terms all the patterns have."""
        total: size = 0
        pattern: size
        for pattern in range(self.count):
            total += self.anchors(pattern, length)
        return total

    def key(self, pattern: size, record: cython.pointer[cython.const[u32]]) -> u64:
        """The key of a pattern that reads one record alone: the hash of the pattern and of what it reads."""
        key: u64 = self.plans[pattern].seed
        k: size
        for k in range(self.plans[pattern].arity):
            key = mix(key, record[self.plans[pattern].readings[k].index])
        return key

    def write_keys(
        self,
        pattern: size,
        sources: cython.pointer[cython.const[Source]],
        length: size,
        keys: cython.pointer[u64],
    ) -> size:
        """Write the key of each of any pattern's terms, and return their number."""
        plan: cython.pointer[Plan] = self.plans + pattern
        count: size = self.anchors(pattern, length)
        first: size = 1 - plan.first if plan.edge else 1 - plan.first - plan.rows
        i: size
        k: size
        for i in range(count):
            keys[i] = plan.seed
        for k in range(plan.arity):
            reading: Reading = plan.readings[k]
            source: Source = sources[reading.source]
            symbols: cython.pointer[i32] = source.symbols + first + reading.offset
            if reading.index == source.mirror and not source.spare:  # the symbol says it all
                for i in range(count):
                    keys[i] = mix(keys[i], cython.cast(u32, symbols[i]))
                continue
            for i in range(count):
                keys[i] = mix(keys[i], record_of(cython.address(source), symbols[i])[reading.index])
        return count

    def write_targets(self, pattern: size, length: size, targets: cython.pointer[i32]) -> size:
        """Write the target of each of the pattern's terms, and return their number."""
        count: size = self.anchors(pattern, length)
        step: i32 = self.width
        first: i32 = self.margin - (self.plans[pattern].rows - 1) * step
        if self.plans[pattern].edge:
            step = self.labels * self.width
            first = 2 * self.margin + length * self.width + step * self.moving
        i: i32
        for i in range(count):
            targets[i] = first + i * step
        return count

    def room(self, length: size) -> size:
        """How many floats a sequence's scores take."""
        matrices: size = length if self.moving else 1
        return 2 * self.margin + (length + matrices * self.labels) * self.width + self.longest

    def chain(self, scores: Floats, length: size) -> Chain:
        """The parts of the scores that inference reads."""
        return Chain(
            length=length,
            labels=self.labels,
            width=self.width,
            states=scores + self.margin,
            edges=scores + 2 * self.margin + length * self.width,
            stride=self.labels * self.width * self.moving,
        )

    def forbid_ends(self, chain: Chain) -> cython.void:
        """Rule out the labels that cannot open or close a sequence."""
        add_floats(chain.states, self.mask, self.width)
        add_floats(chain.states + (chain.length - 1) * self.width, self.mask + self.width, self.width)

    def forbid_pairs(self, chain: Chain) -> cython.void:
        """Rule out the labels that cannot follow each other."""
        t: size
        for t in range(chain.length if self.moving else 1):
            add_floats(chain.edges + t * chain.stride, self.mask + 2 * self.width, self.labels * self.width)
