"""Training data as integers: features are extracted once, numbered, and given room for their weights.

A corpus with its own standard has every feature twice: once shared, and once for that standard alone
(Daumé, 2007). The second copy takes up what is peculiar to it, and is dropped after training.
"""

import zlib
from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import f32, i32, i64, mix, size, u32, u64
from cython.cimports.wenmai.labelling.examples import Example
from cython.cimports.wenmai.labelling.features import Features, Plan
from cython.cimports.wenmai.labelling.given import GivenTerms, write_terms
from cython.cimports.wenmai.labelling.observer import Source, record_of
from cython.cimports.wenmai.text.characters import code_of
from cython.cimports.wenmai.text.columns import Columns
from cython.cimports.wenmai.text.tokens import Tokens

from wenmai.core.memory import Array


@cython.final
@cython.cclass
class Examples:
    """Room for `most` labelled sequences."""

    def __init__(self, features: Features, most: size) -> None:
        self.features = features
        self.count, self.given = 0, "given" in features.observer.places
        self.numbers = HashTable()
        self.memory = Arena()
        self.examples = cython.cast(cython.pointer[Example], self.memory.take(most, cython.sizeof(Example)))

    def add(self, tokens: Columns, labels: Sequence[int], weight: float, standard: str | None) -> int:
        """Add a sequence that is not empty, and return the number of features so far.

        One of weight 0 is held out, and brings no new features.
        """
        n: size = len(labels)
        given: GivenTerms = GivenTerms(keys=cython.NULL, targets=cython.NULL, amounts=cython.NULL, count=0)
        if self.given:
            write_terms(self.features, tokens.columns[0], cython.address(given), tokens.arena)
        terms: size = given.count if self.given else self.features.terms(n)
        copies: size = 1 if standard is None else 2
        keys = cython.cast(cython.pointer[u64], tokens.arena.take(copies * terms, cython.sizeof(u64)))
        numbers = cython.cast(cython.pointer[i64], tokens.arena.take(copies * terms, cython.sizeof(i64)))
        k: size
        if self.given:
            memcpy(keys, given.keys, terms * cython.sizeof(u64))
        else:
            _write_keys(self.features, self.features.observer.observe(tokens.columns, tokens.arena), n, keys)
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
            features=stored + n,
            labels=stored,
            targets=cython.cast(cython.pointer[i32], _repeated(given.targets, terms, copies, self.memory)),
            amounts=cython.cast(cython.pointer[f32], _repeated(given.amounts, terms, copies, self.memory)),
            terms=copies * terms,
            length=n,
            copies=copies,
            weight=weight,
        )
        self.count += 1
        return self.numbers.count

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
                    plan: cython.pointer[Plan] = self.features.plans + pattern
                    length: i32 = (self.features.labels if plan.edge else plan.rows) * self.features.width
                    for _ in range(_term_count(self.features, pattern, example)):
                        counts[term[0]] += 1
                        lengths[term[0]], edges[term[0]], shared[term[0]] = length, plan.edge, copy == 0
                        term += 1
        return arrays[0].copy(), arrays[1].copy(), arrays[2] != 0, arrays[3] != 0

    def scales(self, features: size) -> Array | None:
        """The largest amount in which each given feature comes, or 1 if that is more."""
        if not self.given:
            return None
        scales = np.ones(features, np.float32)
        largest = cython.cast(cython.pointer[f32], data_of(scales))
        i: size
        k: size
        for i in range(self.count):
            example: Example = self.examples[i]
            for k in range(example.terms if example.weight else 0):
                largest[example.features[k]] = max(largest[example.features[k]], abs(example.amounts[k]))
        return scales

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
                    for anchor in range(_term_count(self.features, pattern, example)):
                        if is_wanted[term[0]]:
                            at: size = anchor
                            if self.given:
                                at = (
                                    example.targets[term - example.features] - self.features.margin
                                ) // self.features.width
                            written += _right_slots(
                                self.features, pattern, example, at, term[0], out + written
                            )
                        term += 1
        pairs = pairs[:written]
        pairs.sort()
        return pairs[np.append(True, pairs[1:] != pairs[: written - 1])] if written else pairs

    def write_targets(self, example: Example, targets: cython.pointer[i32]) -> size:
        """Write the target of each of the example's terms, and return their number."""
        if example.targets:
            memcpy(targets, example.targets, example.terms * cython.sizeof(i32))
            return example.terms
        written: size = 0
        pattern: size
        for _ in range(example.copies):
            for pattern in range(self.features.count):
                written += self.features.write_targets(pattern, example.length, targets + written)
        return written


def sightings(
    features: Features, tokens: Columns, count: size, wanted: list[int]
) -> list[tuple[int, int, list[tuple[int, list[str]]]]]:
    """Find features in a sequence whose tokens have `count` columns.

    Gives each one's key, its pattern, and for each reading the value and the columns of the token read.
    """
    n: size = tokens.columns[0].count
    sources: cython.pointer[Source] = features.observer.observe(tokens.columns, tokens.arena)
    keys = cython.cast(cython.pointer[u64], tokens.arena.take(features.terms(n), cython.sizeof(u64)))
    _write_keys(features, sources, n, keys)
    last: size = features.terms(n) - 1
    found = []
    key: u64
    k: size
    for key in wanted:
        i: size = 0
        while keys[i] != key and i < last:
            i += 1
        pattern: size = 0
        while i >= features.anchors(pattern, n):
            i -= features.anchors(pattern, n)
            pattern += 1
        plan: cython.pointer[Plan] = features.plans + pattern
        readings = []
        for k in range(plan.arity):
            t: size = i + 1 - plan.first - (0 if plan.edge else plan.rows) + plan.readings[k].offset
            source: cython.pointer[Source] = sources + plan.readings[k].source
            value = record_of(source, source.symbols[t])[plan.readings[k].index]
            readings.append((value, [_text(tokens.columns[c], t) for c in range(count if 0 <= t < n else 0)]))
        found.append((key, pattern, readings))
    return found


@cython.cfunc
def _text(tokens: Tokens, t: size) -> str:
    return "".join([chr(code_of(tokens.cells[i])) for i in range(tokens.spans[t].start, tokens.spans[t].end)])


@cython.cfunc
@cython.exceptval(check=False)
def _write_keys(
    features: Features, sources: cython.pointer[Source], n: size, keys: cython.pointer[u64]
) -> cython.void:
    pattern: size
    for pattern in range(features.count):
        keys += features.write_keys(pattern, sources, n, keys)


@cython.cfunc
@cython.exceptval(check=False)
def _term_count(features: Features, pattern: size, example: Example) -> size:
    """How many terms one copy of the pattern has. Given features all belong to the second pattern."""
    if example.targets and pattern:
        return example.terms // example.copies - 1
    return features.anchors(pattern, example.length)


@cython.cfunc
def _repeated(values: cython.p_void, count: size, copies: size, memory: Arena) -> cython.p_void:
    """Lasting copies, end to end, of an array of 32-bit values. Null stays null."""
    if not values:
        return values
    stored = cython.cast(cython.pointer[i32], memory.take(copies * count, 4))
    copy: size
    for copy in range(copies):
        memcpy(stored + copy * count, values, 4 * count)
    return stored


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
