"""What a CRF sees of a sequence of words: each word's `Spelling`, and these.

position, remaining    how many words come before this one, and after it (up to 63)
style                  whether the sentence is in lower case, in capitals, or mixed as usual
column1, column2, ...  further strings that come with each word
phrase.C               column C of the lexicon entry that covers this word and others, and where in it we are
starts.C, ends.C       the same of the longest such entry that starts here, or ends here, and its length
"""

import re
from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import i32, i64, mix, prefetch, size, u32, u64
from cython.cimports.wenmai.core.trie import Trie, child_of, place_of
from cython.cimports.wenmai.labelling.observer import Observer, Source, new_record, record_of
from cython.cimports.wenmai.labelling.spelling import Spelling
from cython.cimports.wenmai.labelling.words import Extra, View
from cython.cimports.wenmai.text.characters import Cell, Class, class_of, code_of, key_of
from cython.cimports.wenmai.text.columns import Columns
from cython.cimports.wenmai.text.tokens import Span, Tokens

from wenmai.core.errors import require
from wenmai.text.lexicon import Lexicon

VIEWS = ("position", "remaining", "style", "column", "phrase", "starts", "ends")
_VIEW = re.compile(r"(position|remaining|style)|(column)([1-9]\d?)|(phrase|starts|ends)\.(\w+)")
FARTHEST = cython.declare(size, 63)


@cython.final
@cython.cclass
class WordObserver(Observer):
    """Observes the named attributes of tokens that have `columns` columns. `words` go in the table."""

    def __init__(
        self, attributes: Sequence[str], lexicon: Lexicon, words: Sequence[str], columns: int
    ) -> None:
        views = {name: match for name in attributes if (match := _VIEW.fullmatch(name))}
        spelt = [name for name in attributes if name not in views]
        super().__init__(1 + len(views))
        self.spelling = Spelling(spelt, lexicon)

        known: Columns = Columns(list(words))
        hashes = np.empty(len(words), np.uint64)
        self.add_source([*spelt, " node"], np.zeros((len(words), 1), np.uint32))
        key = cython.cast(
            cython.pointer[u32], known.arena.take(max(map(len, words), default=0), cython.sizeof(u32))
        )
        _hash_words(known.columns[0], cython.cast(cython.pointer[u64], data_of(hashes)))
        i: size
        for i in range(len(words)):
            span: Span = known.columns[0].spans[i]
            values: cython.pointer[u32] = record_of(self.sources, i)
            self.spelling.describe(known.columns[0].cells + span.start, span.end - span.start, key, values)
        self.known = HashTable(hashes)

        self.extras = cython.cast(
            cython.pointer[Extra], self.memory.take(1 + len(views), cython.sizeof(Extra))
        )
        self.reads_phrases = bool([name for name in views if views[name][4]])
        for name, match in views.items():
            column = lexicon.column(match[5]) if match[4] else int(match[3] or 0)
            require(match[4] or column < columns, f"a template reads {name}, which the tokens do not have")
            symbols = 4 * len(lexicon.columns[match[5]]) if match[4] else 0 if match[2] else FARTHEST + 1
            source: size = self.add_source([name], np.arange(symbols)[:, None])
            self.extras[source] = Extra(view=VIEWS.index(match[1] or match[2] or match[4]), column=column)

    def observe(self, columns: cython.pointer[cython.const[Tokens]], arena: Arena) -> cython.pointer[Source]:
        sources: cython.pointer[Source] = Observer.observe(self, columns, arena)
        n: size = columns[0].count
        hashes = cython.cast(cython.pointer[u64], arena.take(n, cython.sizeof(u64)))
        self.observe_words(columns[0], hashes, sources, arena)
        k: size
        i: size
        for k in range(1, self.source_count):
            view: View = self.extras[k].view
            if view == View.COLUMN:
                _hash_words(columns[self.extras[k].column], hashes)
                for i in range(n):
                    new_record(sources + k, i, n, arena)[0] = hashes[i] >> 32
            elif view == View.POSITION or view == View.REMAINING:
                for i in range(n):
                    sources[k].symbols[i] = min(i if view == View.POSITION else n - 1 - i, FARTHEST)
            else:
                symbol: i32 = _style(columns[0]) if view == View.STYLE else 0
                for i in range(n):
                    sources[k].symbols[i] = symbol
        if self.reads_phrases:
            self.observe_phrases(columns[0], sources)
        return sources

    def observe_words(
        self, words: Tokens, hashes: cython.pointer[u64], source: cython.pointer[Source], arena: Arena
    ) -> cython.int:
        numbers = cython.cast(cython.pointer[i64], arena.take(words.count, cython.sizeof(i64)))
        _hash_words(words, hashes)
        self.known.get_all(hashes, words.count, numbers)
        i: size
        for i in range(words.count):
            source.symbols[i] = numbers[i]
            prefetch(source.table + numbers[i] * source.width)
            prefetch(source.table + (numbers[i] + 1) * source.width - 1)
        for i in range(words.count):
            if numbers[i] < 0:
                length: size = words.spans[i].end - words.spans[i].start
                record: cython.pointer[u32] = new_record(source, i, words.count, arena)
                key = cython.cast(cython.pointer[u32], arena.take(length, cython.sizeof(u32)))
                self.spelling.describe(words.cells + words.spans[i].start, length, key, record)
        return 0

    def observe_phrases(self, words: Tokens, sources: cython.pointer[Source]) -> cython.void:
        """Find the entries of two or more words."""
        first: size
        last: size
        k: size
        for first in range(words.count - 1):  # send for each word's node, and then for where it leads
            node: i32 = _node(sources, first)
            prefetch(self.spelling.trie.node + node)
        for first in range(words.count - 1):
            if words.spans[first + 1].start < words.spans[first + 1].end:
                cell: Cell = words.cells[words.spans[first + 1].start]
                code: u32 = code_of(cell) if class_of(cell) == Class.HAN else ord(" ")
                prefetch(
                    self.spelling.trie.node
                    + place_of(self.spelling.trie, max(_node(sources, first), 0), code)
                )
        for first in range(words.count - 1):
            node = _node(sources, first)
            for last in range(first + 1, words.count):
                node = _extend(self.spelling.trie, node, words.cells, words.spans[last])
                if node < 0:
                    break
                entry: size = self.spelling.trie.node[node].value
                for k in range(1, self.source_count if entry else 0):
                    if self.extras[k].view >= View.PHRASE:
                        value: i32 = self.spelling.table[
                            entry * self.spelling.columns + self.extras[k].column
                        ]
                        _mark(sources[k].symbols, self.extras[k].view, first, last, value)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _node(words: cython.pointer[Source], position: size) -> i32:
    """Where the word leads in the lexicon's trie, or -1."""
    return record_of(words, words.symbols[position])[words.width - 1]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mark(symbols: cython.pointer[i32], view: View, first: size, last: size, value: i32) -> cython.void:
    """Record an entry unless a longer or earlier one is there. A symbol is 4 * value + 0 to 3."""
    i: size
    if value and view == View.STARTS:
        symbols[first] = 4 * value + min(last - first - 1, 3)
    elif value and view == View.ENDS and symbols[last] == 0:
        symbols[last] = 4 * value + min(last - first - 1, 3)
    elif value and view == View.PHRASE and symbols[first] % 4 < 2:
        for i in range(first, last + 1):
            symbols[i] = 4 * value + (1 if i == first else 3 if i == last else 2)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _extend(trie: Trie, node: i32, cells: cython.pointer[Cell], word: Span) -> i32:
    """Walk on through one more word, and through a space before it if the lexicon has one there."""
    if node < 0 or word.start == word.end:
        return -1
    if class_of(cells[word.start]) != Class.HAN:
        spaced: i32 = child_of(trie, node, ord(" "))
        node = spaced if spaced >= 0 else node
    i: size = word.start
    while node >= 0 and i < word.end:
        node = child_of(trie, node, key_of(cells[i]))
        i += 1
    return node


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hash_words(words: Tokens, hashes: cython.pointer[u64]) -> cython.void:
    i: size
    k: size
    for i in range(words.count):
        value: u64 = 1
        for k in range(words.spans[i].start, words.spans[i].end):
            value = mix(value, words.cells[k])
        hashes[i] = value


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _style(words: Tokens) -> size:
    """0: no word is capitalised. 1: some are. 2: most are. 3: most also end in a capital."""
    lower: size = 0
    capitalised: size = 0
    shouted: size = 0
    i: size
    for i in range(words.count):
        if words.spans[i].end > words.spans[i].start:
            lower += class_of(words.cells[words.spans[i].start]) == Class.LOWER
            capitalised += class_of(words.cells[words.spans[i].start]) == Class.UPPER
            shouted += class_of(words.cells[words.spans[i].end - 1]) == Class.UPPER
    return 0 if not capitalised else 1 if capitalised <= lower else 3 if 2 * shouted > capitalised else 2
