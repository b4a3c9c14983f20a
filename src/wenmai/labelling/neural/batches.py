"""Training data as arrays: features are numbered once, and sequences of like length share a batch."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from wenmai.core.errors import require
from wenmai.core.hashtable import HashTable
from wenmai.core.memory import Array
from wenmai.labelling.neural.inputs import Inputs, numbered
from wenmai.labelling.neural.pretrained import Pretrained
from wenmai.labelling.task import Task

S = TypeVar("S")

LONGEST = 256  # tokens; a longer sequence is learnt in pieces, which bounds a step's memory


class Batch(NamedTuple):
    """Arrays are indexed by sequence, then token. A row of -1 is no row, as in the padding."""

    rows: Array  # of the embeddings, for each of the token's features
    vectors: Array  # the row of the token's pretrained vector
    labels: Array
    lengths: Array
    weights: Array


class Sequences:
    """All the tokens, end to end. Sequence s has `lengths[s]` of them, and is held out if `shares[s]` is 0.

    Only the `most` commonest features get a row. They have `keys`, and `counts` in the training data.
    """

    def __init__(self, task: Task[S], inputs: Inputs, pretrained: Pretrained, most: int | None) -> None:
        parts = [(c.data, c.weight, c.share) for c in task.corpora] + [(task.held_out or [], 0.0, 0.0)]
        sentences = [(sentence, weight, share) for data, weight, share in parts for sentence in data]
        table, numbers, vectors, pieces = HashTable(), [], [], []
        labels: list[int] = []
        for done, (sentence, weight, share) in enumerate(sentences):
            if done % 256 == 0:
                task.report("extracting features", done, len(sentences))
            tokens, right = task.encode(sentence)
            keys = inputs.keys_of(tokens)
            numbers.append(numbered(keys, table))
            vectors.append(pretrained.rows_of(keys))
            labels += right
            count = -(-len(right) // LONGEST)
            pieces += [((len(right) + k) // count, weight, share) for k in range(count)]
        task.report("extracting features", len(sentences), len(sentences))
        require(any(share for _, _, share in pieces), "the training data has nothing to learn from")
        self.lengths, self.weights, self.shares = map(np.array, zip(*pieces, strict=True))
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.tokens = int(self.lengths[self.shares > 0].sum())  # the held-out ones come after these
        self.vectors, self.labels = np.concatenate(vectors), np.array(labels, np.int64)

        self.numbers = np.concatenate(numbers)
        counts = np.zeros(table.count, np.int64)
        np.add.at(counts, self.numbers[: self.tokens], 1)
        kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)][:most]
        self.keys, self.counts = table.keys()[kept], counts[kept]
        self.rows = np.full(table.count, -1)
        self.rows[kept] = np.arange(len(kept))

    def batches(self, chosen: Array, tokens: float, random: np.random.Generator) -> list[Array]:
        """The chosen sequences in groups of about so many tokens, padding included, in a random order."""
        order = chosen[np.argsort(self.lengths[chosen] * random.uniform(1, 1.2, len(chosen)))]
        groups = list(_groups(order, self.lengths[order].tolist(), tokens))
        return [groups[k] for k in random.permutation(len(groups))]

    def batch(self, group: Array) -> Batch:
        """The arrays of these sequences."""
        lengths = self.lengths[group].astype(np.int64)
        places = np.arange(lengths.max())
        real = places < lengths[:, None]
        at = self.starts[group, None] + places * real
        rows = np.where(real[..., None], self.rows[self.numbers[at]], -1)
        vectors = np.where(real, self.vectors[at], -1)
        return Batch(rows, vectors, self.labels[at], lengths, self.weights[group].astype(np.float32))


def _groups(order: Array, lengths: list[int], tokens: float) -> Iterator[Array]:
    start = longest = 0
    for end, length in enumerate(lengths, 1):
        longest = max(longest, length)
        if longest * (end - start) >= tokens or end == len(order):
            yield order[start:end]
            start, longest = end, 0
