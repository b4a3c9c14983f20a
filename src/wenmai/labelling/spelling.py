"""The attributes that depend only on how a word is written.

    word                       the word, in its plain form
    lower, norm                its key (lower case); the same with every digit as 0
    shape, longshape           Xx-d for "Covid-19"; Xxx-dd, which keeps two of each run
    length                     in characters, up to 8
    prefixN, suffixN, stemN    the first N characters of the key; the last N; all but the last N
    head, tail                 the longest proper prefix, and suffix, that the lexicon lists

`part.column`, such as `lower.cluster` or `suffix1.tag`, is what the lexicon says about that part.
"""

import re
from collections.abc import Sequence

import cython
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import i32, mix, size, u16, u32, u64
from cython.cimports.wenmai.core.trie import Trie
from cython.cimports.wenmai.labelling.spelling import Attribute, Part
from cython.cimports.wenmai.text.characters import Cell, Class, class_of, code_of, write_key

from wenmai.core.errors import InputError
from wenmai.text.lexicon import Lexicon

PARTS = ("word", "lower", "norm", "shape", "longshape", "length", "head", "tail", "prefix", "suffix", "stem")
_NAME = re.compile(
    r"(?:(word|norm|shape|longshape|length)|(?:(lower|head|tail)|(prefix|suffix|stem)([1-9]))(?:\.(\w+))?)"
)
LONGEST_PART = cython.declare(size, 12)  # of a head or a tail, which keeps their search short


@cython.final
@cython.cclass
class Spelling:
    """Works out some named attributes."""

    def __init__(self, names: Sequence[str], lexicon: Lexicon) -> None:
        self.lexicon, self.trie, self.columns = lexicon, lexicon.trie, len(lexicon.columns)
        self.table = cython.cast(cython.pointer[u16], data_of(lexicon.table))
        self.memory, self.count = Arena(), len(names)
        self.attributes = cython.cast(
            cython.pointer[Attribute], self.memory.take(self.count, cython.sizeof(Attribute))
        )
        for k, name in enumerate(names):
            if not (match := _NAME.fullmatch(name)):
                raise InputError(
                    f"words have no attribute {name!r}; docs/training.md lists those that they have"
                )
            self.attributes[k] = Attribute(
                part=PARTS.index(match[1] or match[2] or match[3]),
                letters=int(match[4] or 0),
                column=lexicon.column(match[5]) if match[5] else -1,
            )

    def describe(
        self,
        cells: cython.pointer[cython.const[Cell]],
        length: size,
        key: cython.pointer[u32],
        values: cython.pointer[u32],
    ) -> cython.void:
        """Write the value of each attribute, and then the word's trie node. `key` is scratch space."""
        letters: size = write_key(cells, length, key)
        node: i32 = self.trie.walk(0, key, letters)
        values[self.count] = node
        start: size
        end: size
        k: size
        for k in range(self.count):
            attribute: Attribute = self.attributes[k]
            start, end = 0, letters
            if (
                attribute.part == Part.WORD
                or attribute.part == Part.SHAPE
                or attribute.part == Part.LONGSHAPE
            ):
                values[k] = _outline(cells, length, attribute.part)
                continue
            if attribute.part == Part.LENGTH:
                values[k] = min(letters, 8)
                continue
            if attribute.part == Part.PREFIX:
                end = min(attribute.letters, letters)
            elif attribute.part == Part.SUFFIX:
                start = max(letters - attribute.letters, 0)
            elif attribute.part == Part.STEM:
                end = max(letters - attribute.letters, 0)
            elif attribute.part == Part.HEAD:
                end = min(max(letters - 1, 0), LONGEST_PART)
                while end and not self.trie.find(key, end):
                    end -= 1
            elif attribute.part == Part.TAIL:
                start = max(min(letters, 1), letters - LONGEST_PART)
                while start < end and not self.trie.find(key + start, end - start):
                    start += 1
            if attribute.column < 0:
                values[k] = _hash(key + start, end - start, attribute.part == Part.NORM)
            else:
                values[k] = self.table[
                    _entry(self.trie, key, start, end, letters, node) * self.columns + attribute.column
                ]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _entry(trie: Trie, key: cython.pointer[u32], start: size, end: size, letters: size, node: i32) -> size:
    """The class of a part of the key. The whole key has been walked already, to `node`."""
    if end - start < letters:
        return trie.find(key + start, end - start)
    return trie.node[node].value if node >= 0 else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hash(key: cython.pointer[u32], length: size, alike_digits: cython.bint) -> u32:
    value: u64 = 1
    i: size
    for i in range(length):
        value = mix(value, ord("0") if alike_digits and ord("0") <= key[i] <= ord("9") else key[i])
    return value >> 32


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _outline(cells: cython.pointer[cython.const[Cell]], length: size, part: Part) -> u32:
    """The hash of the word or of its shape, in which letters and digits stand for their classes."""
    value: u64 = 1
    previous: u32 = 0
    repeats: size = 0
    i: size
    for i in range(length):
        kind: u32 = class_of(cells[i])
        if kind == Class.INVISIBLE or (kind == Class.MARK and part != Part.WORD):
            continue
        mark: u32 = code_of(cells[i]) + 32 if part == Part.WORD or kind == Class.PUNCTUATION else kind
        repeats = repeats + 1 if mark == previous else 0
        if part == Part.WORD or repeats == 0 or (repeats == 1 and part == Part.LONGSHAPE):
            value = mix(value, mark)
        previous = mark
    return value >> 32
