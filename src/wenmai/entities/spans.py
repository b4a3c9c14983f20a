"""From a CRF's path to spans.

Inside the model an entity is tagged B, I..., E, or S if it is one token: marking its end as well as its
start lets features speak about both. Label 0 is O, and type k has labels 4k + 1 to 4k + 4.
"""

from collections.abc import Iterable
from typing import NamedTuple

import cython
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import i32, size
from cython.cimports.wenmai.labelling.labeller import Labeller
from cython.cimports.wenmai.labelling.scorer import Scorer
from cython.cimports.wenmai.text.tokens import Span

from wenmai.core.errors import require


class Mention(NamedTuple):
    """An entity that covers `tokens[start:end]`."""

    start: int
    end: int
    label: str


def labels_for(types: Iterable[str]) -> list[str]:
    """The CRF's labels for these entity types."""
    return ["O", *[f"{mark}-{name}" for name in types for mark in "BIES"]]


@cython.final
@cython.cclass
class SpanLabeller(Labeller):
    """Gives mentions in place of labels."""

    def __init__(self, scorer: Scorer, columns: int) -> None:
        super().__init__(scorer, columns)
        self.types = tuple([label[2:] for label in self.labels[1::4]])
        require(list(self.labels) == labels_for(self.types), "not the labels of an entity recogniser")

    def result(self, path: cython.pointer[cython.const[i32]], length: size) -> list[Mention]:
        arena: Arena = Arena()
        spans = cython.cast(cython.pointer[Span], arena.take(length, cython.sizeof(Span)))
        count: size = write_spans(path, length, spans)
        return [Mention(spans[i].start, spans[i].end, self.types[spans[i].kind]) for i in range(count)]


def write_spans(path: cython.pointer[cython.const[i32]], length: size, spans: cython.pointer[Span]) -> size:
    """Write a span for each entity, with its type as the kind, and return their number."""
    count: size = 0
    start: i32 = 0
    i: i32
    for i in range(length):
        if path[i]:
            mark: i32 = (path[i] - 1) % 4
            if mark == 0 or mark == 3:
                start = i
            if mark >= 2:
                spans[count] = Span(start=start, end=i + 1, kind=(path[i] - 1) // 4, gap=0)
                count += 1
    return count
