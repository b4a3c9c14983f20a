"""How a CRF sees its input.

An observer has *sources*, such as "the word here" or "the dictionary entry that starts here". At each
position a source gives a *symbol*, which names a *record* of the values of the source's attributes.
Records that recur are kept in a table, so their attributes are worked out once and their weights can be
summed in advance. Any other record is made on the spot.
"""

import cython
import numpy as np
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import i32, size, u32
from cython.cimports.wenmai.labelling.observer import Source
from cython.cimports.wenmai.text.tokens import Tokens

from wenmai.core.memory import Array
from wenmai.labelling import templates

REACH = cython.declare(size, templates.REACH)
BEFORE, AFTER = 0xFFFFFFFE, 0xFFFFFFFF  # every attribute's value outside the sequence


@cython.cclass
class Observer:
    """`places[attribute]` is its source and its index in that source's records."""

    def __init__(self, most_sources: size) -> None:
        self.arrays: list[Array] = []
        self.places: dict[str, tuple[int, int]] = {}
        self.memory = Arena()
        self.sources = cython.cast(
            cython.pointer[Source], self.memory.take(most_sources, cython.sizeof(Source))
        )
        self.source_count = 0

    def add_source(self, attributes: list[str], values: Array) -> size:
        """Add a source whose symbol s has the attribute values `values[s]`, and return its index."""
        records = np.empty((len(values) + 2, len(attributes)), np.uint32)
        records[0], records[1], records[2:] = BEFORE, AFTER, values
        self.arrays.append(records)
        self.places.update({name: (self.source_count, index) for index, name in enumerate(attributes)})
        table = cython.cast(cython.pointer[u32], data_of(records)) + 2 * len(attributes)
        self.sources[self.source_count] = Source(
            symbols=cython.NULL,
            table=table,
            spare=cython.NULL,
            count=len(values),
            width=len(attributes),
            mirror=-1,
        )
        self.source_count += 1
        return self.source_count - 1

    def observe(self, columns: cython.pointer[cython.const[Tokens]], arena: Arena) -> cython.pointer[Source]:
        """The sources, with room for their symbols and the margins written. Subclasses write the rest."""
        length: size = columns[0].count
        room: size = cython.sizeof(Source) + (length + 2 * REACH) * cython.sizeof(i32)
        sources = cython.cast(cython.pointer[Source], arena.take(self.source_count, room))
        symbols = cython.cast(cython.pointer[i32], sources + self.source_count) + REACH
        k: size
        i: size
        for k in range(self.source_count):
            sources[k] = self.sources[k]
            sources[k].symbols = symbols
            for i in range(REACH):
                symbols[i - REACH], symbols[length + i] = -2, -1
            symbols += length + 2 * REACH
        return sources


def new_record(
    source: cython.pointer[Source], position: size, length: size, arena: Arena
) -> cython.pointer[u32]:
    """Give one position of a sequence a symbol of its own, and return its record, to be filled in."""
    if source.spare == cython.NULL:
        source.spare = cython.cast(cython.pointer[u32], arena.take(length * source.width, cython.sizeof(u32)))
    source.symbols[position] = source.count + position
    return source.spare + position * source.width
