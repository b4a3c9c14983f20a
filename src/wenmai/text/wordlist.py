"""Small closed lists of words that rules consult without the GIL: abbreviations, months, currencies."""

import cython
import numpy as np
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import mix, size, u64
from cython.cimports.wenmai.text.characters import Cell, Class, Text, class_of, key_of, read_text


@cython.final
@cython.cclass
class WordList:
    """Made from `{value: "words between spaces"}`. A word that is listed twice has its values or-ed.

    `get` compares keys, so it ignores case, width and Traditional forms. It gives 0 for an unlisted word.
    """

    def __init__(self, groups: dict[int, str]) -> None:
        arena: Arena = Arena()
        values: dict[int, int] = {}
        for value, words in groups.items():
            for word in words.split():
                text: Text = read_text(word, arena)
                key = _hash(text.cells, 0, text.length)
                values[key] = values.get(key, 0) | value
        self.longest = max(map(len, " ".join(groups.values()).split()))
        self.table = HashTable(np.array(list(values), np.uint64))
        self.values = np.array(list(values.values()), np.uint64)
        self.value_of = cython.cast(cython.pointer[u64], data_of(self.values))

    def get(self, cells: cython.pointer[cython.const[Cell]], start: size, end: size) -> u64:
        if end - start > self.longest:
            return 0
        index: size = self.table.get(_hash(cells, start, end))
        return self.value_of[index] if index >= 0 else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hash(cells: cython.pointer[cython.const[Cell]], start: size, end: size) -> u64:
    key: u64 = mix(0, 1)
    i: size
    for i in range(start, end):
        if class_of(cells[i]) != Class.INVISIBLE:
            key = mix(key, key_of(cells[i]))
    return key
