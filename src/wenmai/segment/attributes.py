"""What the segmenter's CRF sees: characters, and the lexicon's words among them.

A position is an *atom*: one Chinese character, or a whole number, Latin word or other rule-made token.

    char, type         the character's key, or a stand-in for a longer atom; and its class
    char.C             the lexicon's column C for the character as a word
    word2.C ... word4.C    the same for the word of that length that starts here
    long, long.C       where we are in a word of five characters or more (B, M, E); and its column C
    path, path.C       the same (B, M, E, S) for the word on the cheapest path through the lexicon

A word's cost on the path is the number in its `cost` column, or else 1.
"""

import re
from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wenmai.algorithms.lattice import Arc, Lattice, cheapest_path, write_arcs
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import i32, size, u16, u32
from cython.cimports.wenmai.labelling.observer import Observer, Source, new_record, record_of
from cython.cimports.wenmai.segment.attributes import View
from cython.cimports.wenmai.text.characters import Cell, Class, cell_of, class_of, code_of, key_of
from cython.cimports.wenmai.text.tokens import Kind, Span, Tokens

from wenmai.core.errors import InputError
from wenmai.core.memory import Array
from wenmai.text.lexicon import Lexicon

VIEWS = ("char", "word2", "word3", "word4", "long", "path")
_NAME = re.compile(r"char|type|long|path|(char|word[234]|long|path)\.(\w+)")
COMMON = cython.declare(u32, 0xA000)  # characters below this, everyday Han among them, are in the table
LONGEST = cython.declare(size, 12)  # longer entries are phrases, and are not looked for
_NUMERALS = "〇○零一二两三四五六七八九十廿百千万亿几"
_UNITS = "年月日号时点分秒"


@cython.final
@cython.cclass
class CharacterObserver(Observer):
    """Observes the named attributes of a sequence of atoms."""

    def __init__(self, attributes: Sequence[str], lexicon: Lexicon) -> None:
        super().__init__(len(VIEWS))
        self.lexicon, self.trie, self.columns = lexicon, lexicon.trie, len(lexicon.columns)
        self.table = cython.cast(cython.pointer[u16], data_of(lexicon.table))
        read: dict[str, dict[str, int]] = {view: {} for view in VIEWS}
        for name in attributes:
            if not (match := _NAME.fullmatch(name)):
                raise InputError(f"characters have no attribute {name!r}; docs/training.md lists theirs")
            if name not in ("char", "type"):
                read[match[1] or name][name] = lexicon.column(match[2]) if match[2] else -1

        self.add_source(["char", "type", *read["char"]], np.zeros((COMMON, 1), "u4"))
        self.char_columns = cython.cast(
            cython.pointer[i32], self.memory.take(len(read["char"]), cython.sizeof(i32))
        )
        for k, column in enumerate(read["char"].values()):
            self.char_columns[k] = column
        code: u32
        for code in range(COMMON):
            self.describe(code, record_of(self.sources, code))
        for special, characters in enumerate((_NUMERALS, _UNITS), Class.NEWLINE + 1):
            for code in map(ord, characters):
                record_of(self.sources, code)[1] = special

        self.sources.mirror = 0

        self.longest = 0
        for view, name in enumerate(VIEWS[1:], 1):
            self.source_of[view] = -1
            if read[name]:
                values = _symbols(lexicon.table, list(read[name].values()), view >= View.LONG)
                self.source_of[view] = self.add_source(list(read[name]), values)
                self.longest = view + 1 if view < View.LONG else LONGEST
        self.all_costs = _costs(lexicon)
        self.costs = cython.cast(cython.p_double, data_of(self.all_costs))

    def describe(self, code: u32, values: cython.pointer[u32]) -> cython.void:
        values[0] = code
        values[1] = class_of(cell_of(code)) if code >= 32 else Class.DIGIT if code <= 5 else Class.LOWER
        entry: size = self.trie.find(cython.address(code), 1)
        k: size
        for k in range(self.sources.width - 2):
            values[2 + k] = self.table[entry * self.columns + self.char_columns[k]]

    def observe(self, columns: cython.pointer[cython.const[Tokens]], arena: Arena) -> cython.pointer[Source]:
        sources: cython.pointer[Source] = Observer.observe(self, columns, arena)
        atoms: Tokens = columns[0]
        n: size = atoms.count
        matches = cython.cast(cython.pointer[i32], arena.take((self.longest + 5) * n + 1, cython.sizeof(i32)))
        codes = cython.cast(cython.pointer[u32], matches + self.longest * n)
        i: size
        for i in range(n):
            sources.symbols[i] = codes[i] = _code(atoms.cells, atoms.spans[i])
            if codes[i] >= COMMON:
                self.describe(codes[i], new_record(sources, i, n, arena))
        depth: size = self.trie.match_all(codes, n, self.longest, matches, matches + (self.longest + 1) * n)
        view: size
        for view in range(View.WORD2, View.PATH + 1):
            if self.source_of[view] < 0:
                continue
            symbols: cython.pointer[i32] = sources[self.source_of[view]].symbols
            if view == View.LONG:
                _observe_long(matches, depth, n, symbols)
            elif view == View.PATH:
                self.observe_path(matches, depth, n, symbols, arena)
            elif view < depth:
                memcpy(symbols, matches + view * n, n * cython.sizeof(i32))
            else:
                memset(symbols, 0, n * cython.sizeof(i32))
        return sources

    def observe_path(
        self,
        matches: cython.pointer[cython.const[i32]],
        depth: size,
        n: size,
        symbols: cython.pointer[i32],
        arena: Arena,
    ) -> cython.int:
        """Place each atom in its word on the cheapest path. Any character is a word."""
        arcs = cython.cast(cython.pointer[Arc], arena.take(depth * n, cython.sizeof(Arc)))
        rest = cython.cast(cython.p_double, arena.take(n + 1, cython.sizeof(cython.double)))
        path = cython.cast(cython.pointer[i32], arena.take(n, cython.sizeof(i32)))
        lattice: Lattice = Lattice(length=n, arcs=arcs, count=write_arcs(matches, depth, n, 0, n, arcs))
        k: size
        for k in range(cheapest_path(lattice, self.costs, rest, path)):
            word: Arc = arcs[path[k]]
            _cover(symbols + word.start, word.end - word.start, word.label)
        return 0


def _symbols(table: Array, columns: list[int], placed: bool) -> Array:
    """The attributes of each class or, if `placed`, of each 4 * class + place. Column -1 is the place."""
    if not placed:
        return table[:, columns]
    return np.column_stack([table.repeat(4, axis=0), np.arange(4 * len(table)) % 4])[:, columns]


def _costs(lexicon: Lexicon) -> Array:
    """The cost of each class. Class 0 is that of an unlisted character."""
    costs = np.ones(len(lexicon.table), np.float32)
    if "cost" in lexicon.columns:
        try:
            values = np.array([float(value or "nan") for value in lexicon.columns["cost"]])
        except ValueError as error:
            raise InputError(f"a lexicon's cost column must hold numbers: {error}") from error
        dearest = np.nanmax(np.append(values, 1))
        costs[:] = np.nan_to_num(values, nan=dearest).clip(0, 1e6)[lexicon.table[:, lexicon.column("cost")]]
    return costs.astype(np.float64)  # with 32-bit terms, sums are exact and ties do not depend on their order


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _observe_long(
    matches: cython.pointer[i32], depth: size, n: size, symbols: cython.pointer[i32]
) -> cython.void:
    i: size
    k: size
    for i in range(n):
        symbols[i] = 3
    for k in range(4, depth):  # longer words are written last, and so win
        for i in range(n - k):
            if matches[k * n + i]:
                _cover(symbols + i, k + 1, matches[k * n + i])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cover(symbols: cython.pointer[i32], length: size, entry: size) -> cython.void:
    """Give the characters of a word their places in it: B, M, E and S are 0 to 3."""
    k: size
    for k in range(1, length - 1):
        symbols[k] = 4 * entry + 1
    symbols[0] = 4 * entry
    symbols[length - 1] = 4 * entry + 2 + (length == 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _code(cells: cython.pointer[Cell], atom: Span) -> u32:
    """An atom's one code. Control codes stand for numbers (1 to 5, by length), words and other kinds."""
    cell: Cell = cells[atom.start]
    if class_of(cell) == Class.HAN:
        return code_of(cell)
    if atom.kind == Kind.NUMBER:
        return min(atom.end - atom.start, 5)
    if atom.kind == Kind.PUNCT or atom.kind == Kind.SIGN:
        return key_of(cell)
    if atom.kind == Kind.WORD and (
        atom.end == atom.start + 1 or class_of(cells[atom.start + 1]) == Class.MARK
    ):
        return key_of(cell)
    return 6 + min(atom.kind, Kind.UNKNOWN)
