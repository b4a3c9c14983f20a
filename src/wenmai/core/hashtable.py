"""A table from 64-bit hashes to numbers, by linear probing from the start of a cache line.

Keys come from `mix`, so their top bits choose the slot. Two things with the same 64-bit hash count as
one; among a million keys the odds of any such pair are 1 in 30 million.

Keys that are present are mostly the frequent ones, and stay in the cache; absent ones fall anywhere. So
each line has a 16-bit Bloom filter, kept apart, which turns most absent keys away without a trip to memory.
"""

import cython
import numpy as np
from cython.cimports.wenmai.core.hashtable import Slot
from cython.cimports.wenmai.core.memory import data_of
from cython.cimports.wenmai.core.native import i64, prefetch, size, u16, u64

from wenmai.core.memory import Array, aligned, frozen

AHEAD = cython.declare(size, 32)  # keys whose slots are on their way from memory while one is added


@cython.final
@cython.cclass
class HashTable:
    """Maps each key to its value (not negative), by default its index. The first of equal keys wins."""

    def __init__(self, keys: Array | None = None, values: Array | None = None) -> None:
        keys = frozen(np.empty(0, np.uint64) if keys is None else keys, np.uint64, -1)
        values = frozen(
            np.arange(len(keys), dtype=np.int64) if values is None else values, np.int64, len(keys)
        )
        self.storage: Array | None = None
        self.slots, self.last, self.shift, self.count = cython.NULL, 0, 0, 0
        self.reserve(len(keys))
        new_keys = cython.cast(cython.pointer[u64], data_of(keys))
        new_values = cython.cast(cython.pointer[i64], data_of(values))
        count: size = len(keys)
        i: size
        for i in range(count):
            if i + AHEAD < count:
                prefetch(self.slots + (new_keys[i + AHEAD] >> self.shift))
            _put(self, new_keys[i], new_values[i])

    def values_of(self, keys: Array) -> Array:
        """The value of each key, or -1."""
        keys, values = frozen(keys, np.uint64, -1), np.empty(len(keys), np.int64)
        found = cython.cast(cython.pointer[i64], data_of(values))
        self.get_all(cython.cast(cython.pointer[u64], data_of(keys)), len(keys), found)
        return values

    def keys(self) -> Array:
        """The keys, in the order of their values."""
        assert self.storage is not None
        full = self.storage[self.storage[:, 1] >= 0]
        return full[np.argsort(full[:, 1]), 0].view(np.uint64)

    def get(self, key: u64) -> i64:
        """The key's value, or -1."""
        return _value(self, self.slots + _line(self, key), key)

    def locate_all(
        self, keys: cython.pointer[cython.const[u64]], count: size, values: cython.pointer[i64]
    ) -> cython.void:
        """Start to look up many keys: note their lines in `values`, and send for those."""
        i: size
        for i in range(count):
            values[i] = _line(self, keys[i])
            prefetch(self.slots + values[i])

    def read_all(
        self, keys: cython.pointer[cython.const[u64]], count: size, values: cython.pointer[i64]
    ) -> cython.void:
        """Finish what `locate_all` started. Work done between the two hides the wait for memory."""
        i: size
        for i in range(count):
            values[i] = _value(self, self.slots + values[i], keys[i])

    def get_all(
        self, keys: cython.pointer[cython.const[u64]], count: size, values: cython.pointer[i64]
    ) -> cython.void:
        """`get` for many keys, whose cache misses overlap."""
        self.locate_all(keys, count, values)
        self.read_all(keys, count, values)

    def number_all(
        self, keys: cython.pointer[cython.const[u64]], count: size, numbers: cython.pointer[i64]
    ) -> cython.int:
        """Like `get_all`, but a new key is added with the next number."""
        self.get_all(keys, count, numbers)
        i: size
        for i in range(count):
            if numbers[i] < 0:
                self.reserve(self.count + 1)
                numbers[i] = _put(self, keys[i], self.count)
        return 0

    def reserve(self, count: size) -> cython.int:
        """Make room for `count` keys in all. At least half of the slots stay empty."""
        if self.slots and 2 * cython.cast(u64, count) <= self.last:
            return 0
        old = self.storage  # keeps the old slots alive
        old_slots: cython.pointer[Slot] = self.slots
        bits: int = int(2 * count + 8).bit_length()
        memory = aligned((2 << bits) + 8, np.int64)
        memory.fill(-1)
        self.storage, self.marks = memory[8:].reshape(1 << bits, 2), np.zeros(1 << bits - 2, np.uint16)
        self.filters = cython.cast(cython.pointer[u16], data_of(self.marks))
        self.slots = cython.cast(cython.pointer[Slot], data_of(self.storage))
        self.last, self.shift, self.count = (1 << bits) - 1, 64 - bits, 0
        i: size
        for i in range(0 if old is None else len(old)):
            _put(self, old_slots[i].key, old_slots[i].value)
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _value(table: HashTable, line: cython.pointer[Slot], key: u64) -> i64:
    """A line's four slots are compared without a branch, which hit or miss would make a coin toss."""
    value: i64 = (
        _if_same(line[0], key) & _if_same(line[1], key) & _if_same(line[2], key) & _if_same(line[3], key)
    )
    return _slot(table, key).value if value & ~line[3].value < 0 else value


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _line(table: HashTable, key: u64) -> i64:
    """Where the key's line starts or, if the filter rules the key out, the empty line before the first."""
    number: i64 = key >> table.shift >> 2
    passes: i64 = table.filters[number] & _mark(key) == _mark(key)
    return 4 * ((number + 1) * passes - 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mark(key: u64) -> u64:
    return 1 << (key >> 28 & 15) | 1 << (key >> 24 & 15)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _if_same(slot: Slot, key: u64) -> i64:
    return slot.value | -cython.cast(i64, slot.key != key)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _slot(table: HashTable, key: u64) -> cython.pointer[Slot]:
    """The slot that holds the key, or the empty one where it would go."""
    at: u64 = key >> table.shift & ~cython.cast(u64, 3)
    while (table.slots[at].key != key) & (table.slots[at].value >= 0):
        at = (at + 1) & table.last
    return table.slots + at


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _put(table: HashTable, key: u64, value: i64) -> i64:
    slot: cython.pointer[Slot] = _slot(table, key)
    if slot.value < 0 <= value:
        slot[0] = Slot(key=key, value=value)
        table.filters[key >> table.shift >> 2] |= _mark(key)
        table.count += 1
    return slot.value
