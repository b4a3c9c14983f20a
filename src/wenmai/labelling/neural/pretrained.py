"""Pretrained vectors. They stay fixed, and the network learns a projection of them to its own dimension.

So a word that training never saw still lands beside its neighbours. Afterwards each projected vector is
added to its word's embedding, and nothing else of them is kept.
"""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from wenmai.core.errors import InputError, InputTypeError, StrPath, require
from wenmai.core.hashtable import HashTable
from wenmai.core.memory import Array
from wenmai.formats.word2vec import read_vectors
from wenmai.labelling.neural.inputs import Inputs
from wenmai.labelling.task import Task
from wenmai.text.columns import Columns

Vectors = StrPath | Mapping[str, Any]


def attribute_for(task: Task[Any]) -> str:
    """The attribute by which a token finds its vector. It ignores case, width and Traditional forms."""
    return "char" if task.atoms else "lower"


class Pretrained:
    """Feature `keys[r]` has `matrix[r]`. Of the words that are written alike, the first wins."""

    def __init__(self, vectors: Vectors | None, task: Task[Any], inputs: Inputs) -> None:
        self.keys, self.matrix, self._column = np.empty(0, np.uint64), np.empty((0, 0), np.float32), 0
        if vectors is not None:
            words, matrix = _read(vectors)
            usable = [k for k, word in enumerate(words) if len(word) == 1 or not task.atoms]
            require(usable, "a segmenter needs vectors of single characters, and these have none")
            self._column = inputs.readings.index([(attribute_for(task), 0)])
            keys = self._keys([words[k] for k in usable], task.columns, inputs)
            self.keys, firsts = np.unique(keys, return_index=True)
            self.matrix = _standardised(matrix[np.array(usable)[firsts]])
        self._table = HashTable(self.keys)

    def rows_of(self, keys: Array) -> Array:
        """The row of each token's vector or else -1, given all the tokens' keys."""
        return self._table.values_of(keys[:, self._column])

    def added(self, keys: Array, embeddings: Array, projection: Array) -> tuple[Array, Array]:
        """Learnt keys and their embeddings, with the projected vectors added in."""
        rows = HashTable(keys).values_of(self.keys)
        new = rows < 0
        rows[new] = len(keys) + np.arange(new.sum())
        embeddings = np.pad(embeddings, ((0, int(new.sum())), (0, 0)))
        embeddings[rows] += self.matrix @ projection
        return np.concatenate([keys, self.keys[new]]), embeddings

    def _keys(self, words: list[str], columns: int, inputs: Inputs) -> Array:
        tokens: list[Any] = words if columns == 1 else [(word,) * columns for word in words]
        parts = (Columns(tokens[start : start + 4096], columns) for start in range(0, len(tokens), 4096))
        return np.concatenate([inputs.keys_of(part)[:, self._column].copy() for part in parts])


def _read(vectors: Vectors) -> tuple[list[str], Array]:
    if isinstance(vectors, str | os.PathLike):
        return read_vectors(vectors)
    if not isinstance(vectors, Mapping) or not all(isinstance(word, str) for word in vectors):
        raise InputTypeError(
            "vectors takes a dict from words to vectors, or the path of a word2vec text file"
        )
    problem = "vectors must give each word a list of finite numbers, all of one length"
    try:
        matrix = np.array(list(vectors.values()), np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(problem) from error
    require(matrix.ndim == 2 and matrix.size and np.isfinite(matrix).all(), problem)
    return list(vectors), matrix


def _standardised(matrix: Array) -> Array:
    """Each vector with a mean square of one, so that any tool's scale suits the same learning rate."""
    scales = np.sqrt(np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64) / matrix.shape[1])
    matrix /= np.where(scales > 0, scales, 1)[:, None]
    return matrix
