"""Finding names for the largest weights, once training is over.

Features are numbered in the order in which they turn up, so a feature's number tells which sentence first
had it. Reading that sentence again shows what the feature saw. Training itself never makes a string.
"""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from wenmai.core.hashtable import HashTable
from wenmai.core.memory import Array
from wenmai.labelling.crf import CRF
from wenmai.labelling.examples import sightings
from wenmai.labelling.features import Features
from wenmai.labelling.given import key_of, names_of
from wenmai.labelling.observer import AFTER, BEFORE
from wenmai.labelling.strongest import Strongest, Weight
from wenmai.labelling.task import Task
from wenmai.labelling.templates import TRANSITIONS, Pattern
from wenmai.text.characters import classes, fold
from wenmai.text.lexicon import Lexicon

_SHAPES = dict(enumerate("字xXad", 1))  # for the classes of characters from HAN to DIGIT
_STYLES = ("lower", "mixed", "title", "upper")
_PART = re.compile(r"(prefix|suffix|stem)(\d)")


class Namer:
    """`sentences[k]` is the k-th example, and `known[k]` features had turned up by its end."""

    def __init__(
        self, task: Task[Any], features: Features, lexicon: Lexicon, sentences: list[Any], known: Array
    ) -> None:
        self.task, self.features, self.lexicon = task, features, lexicon
        self.sentences, self.known = sentences, known

    def strongest(self, crf: CRF, keys: Array, most: int) -> Strongest:
        """The `most` largest weights of the model, whose features are among the `keys` of training."""
        rows, slots, weights = _largest(crf, most)
        wanted, places = np.unique(crf.keys[rows], return_inverse=True)
        found = HashTable(wanted).values_of(keys)
        numbers = np.flatnonzero(found >= 0)
        homes: dict[int, list[int]] = {}
        for number, home in zip(numbers, np.searchsorted(self.known, numbers, "right").tolist(), strict=True):
            homes.setdefault(home, []).append(int(keys[number]))
        seen = dict(pair for home, own in homes.items() for pair in self._seen(self.sentences[home], own))

        entries = []
        for key, slot, weight in zip(wanted[places].tolist(), slots.tolist(), weights.tolist(), strict=True):
            pattern, values = seen[key]
            row, label = divmod(slot, self.features.width)
            name = _name(pattern, values, 0 if pattern.edge else row) if pattern else values[0]
            previous = crf.labels[row] if pattern and pattern.edge else None
            entries.append(Weight(name, crf.labels[label], weight, previous))
        return Strongest.of(entries, crf.labels)

    def _seen(self, sentence: Any, keys: list[int]) -> Iterator[tuple[int, tuple[Pattern | None, list[str]]]]:
        """For each key, its pattern and the values that it read; for a given feature, only its name."""
        if not self.task.columns:
            names = {key_of(name): name for token, _ in sentence for name in names_of(token)}
            yield from ((key, (None, [names[key]]) if key in names else (TRANSITIONS, [])) for key in keys)
            return
        tokens, _ = self.task.encode(sentence)
        for key, number, readings in sightings(self.features, tokens, self.task.columns, keys):
            pattern = self.features.patterns[number]
            pairs = zip(pattern.readings, readings, strict=True)
            yield key, (pattern, [_value(name, *reading, self.lexicon) for (name, _), reading in pairs])


def _largest(crf: CRF, most: int) -> tuple[Array, Array, Array]:
    """The rows, slots and values of the largest weights."""
    sizes = np.abs(crf.weights)
    bar = np.sort(sizes)[-min(most, len(sizes))] if len(sizes) else 0
    places = np.flatnonzero((sizes >= bar) & (sizes > 0))
    places = places[np.argsort(-sizes[places], kind="stable")[:most]]
    ends = np.cumsum(crf.lengths, dtype=np.int64)
    rows = np.searchsorted(ends, places, "right")
    slots = places - ends[rows] + crf.lengths[rows]
    slots[places >= crf.dense] = crf.slots[places[places >= crf.dense] - crf.dense]
    return rows, slots, crf.weights[places]


def _name(pattern: Pattern, values: list[str], row: int) -> str:
    """The template of one row of the pattern, with the value of each reading."""
    pairs = zip(pattern.readings, values, strict=True)
    return " ".join(f"{name}[{offset - pattern.first - row}]{value}" for (name, offset), value in pairs)


def _value(attribute: str, value: int, texts: list[str], lexicon: Lexicon) -> str:
    """`=value` or, where only a hash tells the value, `~word` for a word that has it."""
    if value in (BEFORE, AFTER):
        return "=<s>" if value == BEFORE else "=</s>"
    view, _, column = attribute.partition(".")
    if column:
        entries = lexicon.columns[column]
        if view in ("phrase", "starts", "ends") and value:
            mark = " BME"[value % 4] if view == "phrase" else ("2", "3", "4", "5+")[value % 4]
            return f"={entries[value // 4]}/{mark}"
        return f"={entries[value]}"
    if view in ("position", "remaining", "length"):
        return f"={value}"
    if view in ("style", "long", "path"):
        return "=" + {"style": _STYLES, "long": "BME-", "path": "BMES"}[view][value]
    if view.startswith("column"):
        return "=" + texts[int(view.removeprefix("column"))]
    spelt = None if view == "char" and value < ord(" ") else _spelt(view, texts[0])
    return f"~{texts[0]}" if spelt is None else f"={spelt}"


def _spelt(attribute: str, word: str) -> str | None:
    """The attributes that `Spelling` hashes, as text."""
    key = fold(word)
    if part := _PART.fullmatch(attribute):
        letters = int(part[2])
        return {"prefix": key[:letters], "suffix": key[-letters:], "stem": key[:-letters]}[part[1]]
    if attribute in ("shape", "longshape"):
        shape = "".join(_SHAPES.get(kind, mark) for mark, kind in zip(word, classes(word), strict=True))
        return re.sub(r"(.)\1+", r"\1" if attribute == "shape" else r"\1\1", shape)
    return {"word": word, "lower": key, "char": key, "norm": re.sub("[0-9]", "0", key)}.get(attribute)
