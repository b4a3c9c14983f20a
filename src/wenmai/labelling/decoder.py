"""A CRF compiled for speed.

Most patterns read a single record: a word's suffix, say, or its shape. For each record in an observer's
table, all those patterns' rows are summed once into a dense block, so a known word costs one addition in
place of dozens of look-ups. Other records and other patterns take the plain way, and the sums are equal.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.wenmai.algorithms.chain import Chain, arrays_of
from cython.cimports.wenmai.algorithms.linear import (
    Grains,
    Weights,
    add_rows,
    add_windows,
    fetch_rows,
    to_grains,
)
from cython.cimports.wenmai.algorithms.pruning import pruned_viterbi
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, f32, i32, i64, prefetch, size, u32, u64
from cython.cimports.wenmai.labelling.decoder import Group, Terms
from cython.cimports.wenmai.labelling.features import Features
from cython.cimports.wenmai.labelling.observer import Observer, Source, record_of
from cython.cimports.wenmai.labelling.scorer import Scorer
from cython.cimports.wenmai.text.tokens import Tokens

from wenmai.algorithms.linear import pack_rows
from wenmai.algorithms.pruning import slack_of
from wenmai.core.errors import InputError, require
from wenmai.core.memory import Array, aligned, within
from wenmai.labelling import templates

REACH = cython.declare(size, templates.REACH)
TERM = cython.declare(size, 20)  # bytes: a key, a row and a target
MOST_SUMMED = 1 << 23  # weights in one source's blocks; records beyond them take the plain way
MOST_SCORES = cython.declare(size, 1 << 30)  # targets are 32-bit


@cython.final
@cython.cclass
class Decoder(Scorer):
    """Labels what the observer sees. With `compiled=False` nothing is summed in advance."""

    def __init__(self, crf: Any, observer: Observer, compiled: bool = True) -> None:
        super().__init__(crf.labels)
        self.crf = crf  # owns the weights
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
        key: u64 = self.features.key(0, cython.NULL)
        target: i32 = 0
        row = cython.declare(i64)
        self.add_terms(
            Terms(cython.address(key), cython.address(row), cython.address(target), 1), self.transitions
        )
        chain: Chain = self.features.chain(self.transitions, 1)
        chain.edges = self.transitions
        self.features.forbid_pairs(chain)
        self.slack = cython.NULL
        if chain.labels > 8 and crf.scheme is None and not self.features.moving:
            chain.states = self.transitions
            self.slack = cython.cast(Floats, self.keep(slack_of(arrays_of(chain)[1][0])))

    def keep(self, array: Array) -> cython.p_void:
        """The address of an array that lives as long as the decoder."""
        self.arrays.append(array)
        return data_of(array)

    def sum_group(self, source: size, patterns: Sequence[int]) -> Group:
        features: Features = self.features
        first: size = min([features.patterns[p].first for p in patterns])
        rows: size = max([features.patterns[p].first + features.patterns[p].size for p in patterns]) - first
        length: size = rows * features.width
        summed: size = min(features.observer.sources[source].count, MOST_SUMMED // length)
        blocks = aligned((summed + 3) * length, np.int16)
        first_block: Grains = cython.cast(Grains, self.keep(blocks)) + 2 * length
        numbers = cython.cast(cython.pointer[i32], self.keep(np.array(patterns, np.int32)))
        group: Group = Group(source, numbers, len(patterns), first, rows, summed, first_block)
        arena: Arena = Arena()
        terms: Terms = _no_terms(arena.take(64 * group.count, TERM), 64 * group.count)
        sums = cython.cast(Floats, arena.take(64 * length + features.longest, cython.sizeof(f32)))
        exact: cython.bint = True
        start: size
        k: size
        for start in range(-2, summed, 64):
            count: size = min(64, summed - start)
            terms.count = 0
            for k in range(count):
                record: cython.pointer[u32] = record_of(features.observer.sources + source, start + k)
                _write_terms(features, cython.address(group), record, k * length, cython.address(terms))
            memset(sums, 0, count * length * cython.sizeof(f32))
            self.add_terms(terms, sums)
            exact &= to_grains(sums, count * length, first_block + start * length)
        table = blocks.reshape(summed + 3, length)
        largest = np.maximum(table.max(axis=0), -table.min(axis=0)).reshape(rows, features.width)
        if not exact or largest.sum(axis=0).max() >= 1 << 15:  # given weights may be finer, or larger
            blocks.fill(0)
            group.summed = -2
        return group

    def add_terms(self, terms: Terms, scores: Floats) -> cython.void:
        self.table.get_all(terms.keys, terms.count, terms.rows)
        count: size = fetch_rows(self.weights, terms.rows, terms.targets, terms.count)
        add_rows(self.weights, terms.rows, terms.targets, count, scores)

    def score(
        self, columns: cython.pointer[cython.const[Tokens]], chain: cython.pointer[Chain], arena: Arena
    ) -> cython.int:
        """Score every label at every position of a sequence that is not empty.

        Time goes mostly on waiting for memory, so each stage sends for its data a stage ahead.
        """
        n: size = columns[0].count
        room: size = self.features.room(n)
        if room > MOST_SCORES:
            with cython.gil:
                raise InputError(f"a sequence of {n:,} tokens is too long for this model; pass sentences")
        sources: cython.pointer[Source] = self.features.observer.observe(columns, arena)
        scores = cython.cast(Floats, arena.take(room, cython.sizeof(f32)))
        chain[0] = self.features.chain(scores, n)
        anchors: size = n + 2 * REACH
        blocks = cython.cast(
            cython.pointer[Grains], arena.take(self.group_count * anchors, cython.sizeof(Grains))
        )
        most: size = anchors * self.features.count
        terms: Terms = _no_terms(arena.take(most, TERM), most)
        k: size
        for k in range(self.other_count):
            self.features.write_keys(self.others[k], sources, n, terms.keys + terms.count)
            terms.count += self.features.write_targets(self.others[k], n, terms.targets + terms.count)
        located: size = terms.count
        self.table.locate_all(terms.keys, located, terms.rows)
        for k in range(self.group_count):
            _find_blocks(
                self.features, self.groups + k, sources, n, blocks + k * anchors, cython.address(terms)
            )
        self.table.locate_all(terms.keys + located, terms.count - located, terms.rows + located)
        memset(scores, 0, (room if self.features.moving else chain.edges - scores) * cython.sizeof(f32))

        self.table.read_all(terms.keys, terms.count, terms.rows)
        terms.count = fetch_rows(self.weights, terms.rows, terms.targets, terms.count)
        for k in range(self.group_count):
            add_windows(blocks + k * anchors, self.groups[k].rows, chain.width, n, chain.states)
        add_rows(self.weights, terms.rows, terms.targets, terms.count, scores)

        self.features.forbid_ends(chain[0])
        if self.features.moving:
            self.features.forbid_pairs(chain[0])
        else:
            chain.edges = self.transitions
        return 0

    def best_path(self, chain: Chain, path: cython.pointer[i32], arena: Arena) -> cython.double:
        if self.slack == cython.NULL or chain.length > 256:  # a longer chain's scores need rescaling
            return Scorer.best_path(self, chain, path, arena)
        rows = cython.cast(Floats, arena.take(chain.length * chain.width, cython.sizeof(f32)))
        return pruned_viterbi(chain, self.slack, rows, path)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _no_terms(memory: cython.p_void, most: size) -> Terms:
    """An empty list in memory that has room for `most` terms."""
    rows = cython.cast(cython.pointer[i64], memory) + most
    return Terms(
        cython.cast(cython.pointer[u64], memory), rows, cython.cast(cython.pointer[i32], rows + most), 0
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_blocks(
    features: Features,
    group: cython.pointer[Group],
    sources: cython.pointer[Source],
    n: size,
    blocks: cython.pointer[Grains],
    terms: cython.pointer[Terms],
) -> cython.void:
    """Write the group's block at each anchor. Where it has none, that is zeros, and the terms are listed."""
    source: cython.pointer[Source] = sources + group.source
    symbols: cython.pointer[i32] = source.symbols + 1 - group.first - group.rows
    length: size = group.rows * features.width
    summed: size = group.summed
    first: Grains = group.blocks
    i: size
    k: size
    for i in range(n + group.rows - 1):
        blocks[i] = first + min(symbols[i], summed) * length
        prefetch(blocks[i])
    for i in range(n + group.rows - 1 if length > 32 else 0):
        for k in range(32, length + 16, 32):
            prefetch(blocks[i] + k)
    if source.spare or summed < source.count:
        for i in range(n + group.rows - 1):
            if symbols[i] >= summed:
                target: size = features.margin + (i + 1 - group.rows) * features.width
                _write_terms(features, group, record_of(source, symbols[i]), target, terms)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_terms(
    features: Features,
    group: cython.pointer[Group],
    record: cython.pointer[u32],
    target: size,
    terms: cython.pointer[Terms],
) -> cython.void:
    """List the terms that make up one record's block, which is to start at `target`."""
    k: size
    for k in range(group.count):
        terms.keys[terms.count] = features.key(group.patterns[k], record)
        terms.targets[terms.count] = (
            target + (features.plans[group.patterns[k]].first - group.first) * features.width
        )
        terms.count += 1
