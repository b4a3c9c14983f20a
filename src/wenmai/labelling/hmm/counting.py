"""Training the HMM, which is one pass of counting."""

from numbers import Integral
from typing import Any, TypeVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wenmai.core.errors import require
from wenmai.core.memory import Array
from wenmai.labelling.hmm import MOST_FOR_TRIGRAMS, CountedHMM, Hints
from wenmai.labelling.hmm.clues import Clues
from wenmai.labelling.task import Task
from wenmai.text.lexicon import Lexicon

S = TypeVar("S")

# One set serves every script: in Chinese, the shape says little and the first character much.
WORD_HINTS: Hints = [
    (1.0, ["shape", *(f"shape suffix{n}" for n in range(1, 5))]),
    (0.5, ["prefix1", "prefix2", "prefix3"]),
    (1.0, ["lower"]),
    (0.5, ["length"]),
]
ATOM_HINTS: Hints = [(1.0, ["type"])]


def train(task: Task[S], method: str, options: dict[str, Any]) -> tuple[CountedHMM, Lexicon]:
    """Count the runs of labels, and the labels of each value of each clue."""
    order, smoothing, unknown_words = _settings(task, options)
    outputs = ["char"] if task.atoms else ["word lower", *(f"column{k}" for k in range(1, task.columns))]
    hints = [] if not unknown_words else ATOM_HINTS if task.atoms else WORD_HINTS
    lexicon = Lexicon.from_entries({})
    clues = Clues(outputs, hints, lambda names: task.observe(names, lexicon))
    keys, path, weights = _read(task, clues)

    boundary = len(task.labels)
    inside = path < boundary
    counted = (inside | np.roll(inside, 1))[order - 1 :]  # each label, and the boundary after the last
    shape = (boundary + 1,) * order
    runs = np.ravel_multi_index(tuple(sliding_window_view(path, order)[counted].T), shape)
    runs, gram_counts = _summed(runs, weights[order - 1 :][counted])
    grams = np.column_stack(np.unravel_index(runs, shape)).astype(np.uint16)
    table = _table(keys, path[inside], weights[inside], len(outputs), boundary)
    engine = CountedHMM(
        task.labels, task.scheme, smoothing, unknown_words, outputs, hints, grams, gram_counts, *table
    )
    return engine.described(tokens=len(keys)), lexicon


def _settings(task: Task[S], options: dict[str, Any]) -> tuple[int, bool, bool]:
    require(task.columns, "method 'hmm' takes words; for ready-made features use a crf")
    few = len(task.labels) <= MOST_FOR_TRIGRAMS
    settings = {"order": 3 if few else 2, "smoothing": True, "unknown_words": True}
    given = {"templates": task.templates, "lexicon": task.lexicon, "held_out": task.held_out}
    for name in [*options, *(name for name, value in given.items() if value is not None)]:
        known = name in settings or name == "seed"  # nothing here is random
        require(known, f"{name} does not apply to method 'hmm', whose options are {', '.join(settings)}")
    order, smoothing, unknown_words = (options.get(name, usual) for name, usual in settings.items())
    require(isinstance(order, Integral) and order in (2, 3), f"order must be 2 or 3, not {order!r}")
    require(few or order == 2, f"order 3 takes {MOST_FOR_TRIGRAMS} labels at most; use order 2")
    require(
        smoothing in (True, False) and unknown_words in (True, False),
        "smoothing and unknown_words are True or False",
    )
    require(all(c.standard is None for c in task.corpora), "method 'hmm' cannot learn from another standard")
    return int(order), smoothing, unknown_words


def _read(task: Task[S], clues: Clues) -> tuple[Array, Array, Array]:
    """Each token's keys; and the labels, with two boundaries around each sentence, and their weights."""
    keys, path, weights = [], [len(task.labels)] * 2, [0.0] * 2
    total = sum(len(corpus.data) for corpus in task.corpora)
    for corpus in task.corpora:
        for sentence in corpus.data:
            tokens, labels = task.encode(sentence)
            keys.append(clues.keys_of(tokens))
            path += [*labels, *path[:2]]
            weights += [corpus.weight * corpus.share] * (len(labels) + 2)
            if len(keys) % 256 == 0:
                task.report("counting", len(keys), total)
    task.report("counting", total, total)
    require(any(map(len, keys)), "the training data has nothing to learn from")
    return np.concatenate(keys), np.array(path), np.array(weights)


def _table(keys: Array, labels: Array, weights: Array, outputs: int, count: int) -> tuple[Array, ...]:
    """The engine's keys, bounds, slots and counts.

    For hints each word counts once, however frequent, since an unknown word is most like the rare ones.
    """
    _, word = np.unique(keys[:, 0], return_inverse=True)
    _, firsts, entry = np.unique(word * count + labels, return_index=True, return_inverse=True)
    shares = np.bincount(entry, weights) / np.bincount(word, weights)[word[firsts]]
    hints = keys.shape[1] - outputs
    values, row = np.unique(np.append(keys[:, :outputs], keys[firsts, outputs:]), return_inverse=True)
    cells, counts = _summed(
        row * count + np.append(labels.repeat(outputs), labels[firsts].repeat(hints)),
        np.append(weights.repeat(outputs), shares.repeat(hints)),
    )
    bounds = np.searchsorted(cells // count, np.arange(len(values) + 1)).astype(np.int64)
    return values, bounds, (cells % count).astype(np.uint16), counts


def _summed(items: Array, weights: Array) -> tuple[Array, Array]:
    distinct, which = np.unique(items, return_inverse=True)
    return distinct, np.bincount(which, weights)
