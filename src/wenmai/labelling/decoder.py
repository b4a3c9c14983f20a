"""A CRF compiled for speed.

Most patterns read a single record: a word's suffix, say, or its shape. For each record in an observer's
table, all those patterns' rows are summed once into a dense block, so a known word costs one addition in
place of dozens of look-ups. Other records and other patterns take the plain way, and the sums are equal.
"""

from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.wenmai.algorithms.chain import Chain, viterbi
from cython.cimports.wenmai.algorithms.linear import Weights, add_blocks, add_rows
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, f32, i32, i64, size, u32, u64
from cython.cimports.wenmai.labelling.decoder import Group
from cython.cimports.wenmai.labelling.features import Features
from cython.cimports.wenmai.labelling.observer import Observed, Observer, Record, Table
from cython.cimports.wenmai.text.tokens import Tokens

from wenmai.algorithms.linear import pack_rows
from wenmai.core.errors import InputError, require
from wenmai.core.memory import Array, aligned, within
from wenmai.labelling.crf import CRF

MOST_SUMMED = 1 << 23  # floats in one source's blocks; records beyond them take the plain way
MOST_SCORES = cython.declare(size, 1 << 30)  # targets are 32-bit


@cython.final
@cython.cclass
class Decoder:
    """Labels what the observer sees. With `compiled=False` nothing is summed in advance."""

    def __init__(self, crf: CRF, observer: Observer, compiled: bool = True) -> None:
        self.crf = crf
        self.features = Features(crf.templates, observer, crf.labels, crf.scheme)
        longest = self.features.longest
        require(within(crf.lengths, 1, longest + 1) and within(crf.slots, 0, longest), "oversized rows")
        self.arrays: list[Array] = []
        self.table = HashTable(crf.keys, pack_rows(crf.lengths))
        self.weights = Weights(
            values=cython.cast(Floats, data_of(crf.weights)),
            slots=cython.cast(cython.pointer[u32], data_of(crf.slots)),
            dense=crf.dense,
        )

        alone: dict[int, list[int]] = {}
        others = []
        for number, pattern in enumerate(self.features.patterns):
            read = {(observer.places[name][0], offset) for name, offset in pattern.readings}
            if compiled and len(read) == 1 and not pattern.edge:
                alone.setdefault(read.pop()[0], []).append(number)
            elif number or self.features.moving:
                others.append(number)
        self.others = cython.cast(cython.pointer[i32], self.keep(np.array(others, np.int32)))
        self.groups = cython.cast(
            cython.pointer[Group], self.keep(np.empty((len(alone), cython.sizeof(Group)), "u1"))
        )
        self.other_count, self.group_count = len(others), len(alone)
        for k, source in enumerate(alone):
            self.groups[k] = self.sum_group(source, alone[source])

        # Unless edge features look at the input, every sequence has this one matrix.
        self.transitions = cython.cast(Floats, self.keep(aligned(2 * longest)))
        row: i64 = self.table.get(self.features.key(0, cython.NULL, 0))
        target: i32 = 0
        add_rows(self.weights, cython.address(row), cython.address(target), 1, self.transitions)
        chain: Chain = self.features.chain(self.transitions, 1)
        chain.edges = self.transitions
        self.features.forbid_pairs(chain)

    def keep(self, array: Array) -> cython.p_void:
        """The address of an array that lives as long as the decoder."""
        self.arrays.append(array)
        return data_of(array)

    def sum_group(self, source: size, patterns: Sequence[int]) -> Group:
        features: Features = self.features
        table: Table = features.observer.tables[source]
        first: size = min([features.patterns[p].first for p in patterns])
        rows: size = max([features.patterns[p].first + features.patterns[p].size for p in patterns]) - first
        length: size = rows * features.width
        records = features.observer.arrays[source]
        count: size = min(len(records), MOST_SUMMED // length)
        records[count:, 0] = 0xFFFFFFFF
        group: Group = Group(
            source=source,
            patterns=cython.cast(cython.pointer[i32], self.keep(np.array(patterns, np.int32))),
            count=len(patterns),
            first=first,
            rows=rows,
            blocks=cython.cast(Floats, self.keep(aligned(count * length + features.longest + length))),
        )
        arena: Arena = Arena()
        keys = cython.cast(cython.pointer[u64], arena.take(group.count, cython.sizeof(u64)))
        found = cython.cast(cython.pointer[i64], arena.take(group.count, cython.sizeof(i64)))
        targets = cython.cast(cython.pointer[i32], arena.take(group.count, cython.sizeof(i32)))
        number: size
        for number in range(count):
            record: Record = table.records + number * table.width
            _write_terms(features, group, cython.address(record), 0, 0, keys, targets)
            self.table.get_all(keys, group.count, found)
            add_rows(self.weights, found, targets, group.count, group.blocks + number * length)
        return group

    def score(
        self, columns: cython.pointer[cython.const[Tokens]], chain: cython.pointer[Chain], arena: Arena
    ) -> cython.int:
        """Score every label at every position of a sequence that is not empty."""
        n: size = columns[0].count
        room: size = self.features.room(n)
        if room > MOST_SCORES:
            with cython.gil:
                raise InputError(f"a sequence of {n:,} tokens is too long for this model; pass sentences")
        observed = cython.declare(Observed)
        self.features.observer.observe(columns, cython.address(observed), arena)
        scores = cython.cast(Floats, arena.take(room, cython.sizeof(f32)))
        chain[0] = self.features.chain(scores, n)
        memset(scores, 0, (room if self.features.moving else chain.edges - scores) * cython.sizeof(f32))

        most: size = (n + 2 * self.features.margin // chain.width) * self.features.count
        keys = cython.cast(cython.pointer[u64], arena.take(most, cython.sizeof(u64)))
        rows = cython.cast(cython.pointer[i64], arena.take(most, cython.sizeof(i64)))
        targets = cython.cast(cython.pointer[i32], arena.take(most, cython.sizeof(i32)))
        missing = cython.cast(cython.pointer[i32], rows)  # done with before the rows are written
        terms: size = 0
        k: size
        i: size
        for k in range(self.other_count):
            self.features.write_keys(self.others[k], observed, keys + terms)
            terms += self.features.write_targets(self.others[k], n, targets + terms)
        for k in range(self.group_count):
            group: Group = self.groups[k]
            records = observed.records + 1 - group.first - group.rows
            start: size = self.features.margin - (group.rows - 1) * chain.width
            misses: size = add_blocks(
                group.blocks,
                group.rows * chain.width,
                records + group.source * observed.stride,
                n + group.rows - 1,
                chain.width,
                scores + start,
                missing,
            )
            for i in range(misses):
                target: size = start + missing[i] * chain.width
                anchor = records + missing[i]
                _write_terms(
                    self.features, group, anchor, observed.stride, target, keys + terms, targets + terms
                )
                terms += group.count
        self.table.get_all(keys, terms, rows)
        add_rows(self.weights, rows, targets, terms, scores)

        self.features.forbid_ends(chain[0])
        if self.features.moving:
            self.features.forbid_pairs(chain[0])
        else:
            chain.edges = self.transitions
        return 0

    def label(
        self, columns: cython.pointer[cython.const[Tokens]], path: cython.pointer[i32], arena: Arena
    ) -> cython.int:
        """Write the best label of each token."""
        if columns[0].count:
            mark = arena.mark()
            chain = cython.declare(Chain)
            self.score(columns, cython.address(chain), arena)
            viterbi(
                chain, cython.cast(Floats, arena.take(chain.length * chain.width, cython.sizeof(f32))), path
            )
            arena.release(mark)
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _write_terms(
    features: Features,
    group: Group,
    anchor: cython.pointer[Record],
    stride: size,
    target: size,
    keys: cython.pointer[u64],
    targets: cython.pointer[i32],
) -> cython.void:
    """Write the terms that make up one record's block, which is to start at `target`."""
    k: size
    for k in range(group.count):
        keys[k] = features.key(group.patterns[k], anchor, stride)
        targets[k] = target + (features.plans[group.patterns[k]].first - group.first) * features.width
