"""How a CRF sees its input.

An observer has *sources*, such as "the word here" or "the dictionary entry that starts here". At each
position a source gives a *record*: a number, then the values of the source's attributes. Records that
recur are kept in a table and numbered, so their attributes are worked out once and their weights can be
summed in advance. Any other record is made on the spot and numbered -1.
"""

import cython
import numpy as np
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import size
from cython.cimports.wenmai.labelling.observer import Observed, Record, Table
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
        self.tables = cython.cast(cython.pointer[Table], self.memory.take(most_sources, cython.sizeof(Table)))
        self.sources = 0

    def add_source(self, attributes: list[str], values: Array) -> size:
        """Add a source whose symbol s has the attribute values `values[s]`, and return its index."""
        records = np.empty((len(values) + 2, len(attributes) + 1), np.uint32)
        records[:, 0] = np.arange(len(records))
        records[0, 1:], records[1, 1:], records[2:, 1:] = BEFORE, AFTER, values
        self.arrays.append(records)
        self.places.update({name: (self.sources, index) for index, name in enumerate(attributes, 1)})
        self.tables[self.sources] = Table(
            records=cython.cast(Record, data_of(records)), width=records.shape[1]
        )
        self.sources += 1
        return self.sources - 1

    def observe(
        self, columns: cython.pointer[cython.const[Tokens]], out: cython.pointer[Observed], arena: Arena
    ) -> cython.int:
        """Make room for the records and write the margins. Subclasses go on to write the rest."""
        length: size = columns[0].count
        stride: size = length + 2 * REACH
        records = cython.cast(
            cython.pointer[Record], arena.take(self.sources * stride, cython.sizeof(Record))
        )
        out[0] = Observed(records=records + REACH, stride=stride, length=length)
        source: size
        k: size
        for source in range(self.sources):
            for k in range(REACH):
                records[source * stride + k] = self.tables[source].records
                records[(source + 1) * stride - 1 - k] = (
                    self.tables[source].records + self.tables[source].width
                )
        return 0
