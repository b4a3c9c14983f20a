"""Word classes from raw text in any language: words that keep the same company share a class.

Count each word's neighbours by position, damp the counts with a square root, scale them as
canonical correlation does, and keep the leading singular vectors:

    M[w, c] = r(w, c) / sqrt(r(w) * r(c) ** 0.75),  where r = sqrt(count) and r(w), r(c) are its sums

Spherical k-means then cuts the vectors into classes at several granularities.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from scipy import sparse

OFFSETS = {-2: 0.4, -1: 1.0, 1: 1.0, 2: 0.4}  # the weight of the neighbour at each distance
SIZES = (64, 256, 1024)


def cluster(
    sentences: Iterable[list[str]], sizes: Sequence[int] = SIZES, min_count: int = 2, max_words: int = 200_000
) -> dict[str, dict[str, str]]:
    """Each word's class at each granularity, such as `{"c64": "7", "c256": "130", "c1024": "955"}`."""
    return classes(*embed(sentences, min_count, max_words), sizes)


def embed(
    sentences: Iterable[list[str]],
    min_count: int = 2,
    max_words: int = 200_000,
    contexts: int = 8000,
    dimensions: int = 96,
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The words from most frequent to least, their counts and their unit vectors."""
    words, counts, stream = _encode(sentences)
    kept = min(max_words, int((counts >= min_count).sum()))
    context_of = np.minimum(np.arange(len(words) + 1, dtype=np.int32), contexts)  # rare words count as one
    context_of[-1] = contexts + 1
    return words[:kept], counts[:kept], _reduce(_neighbours(stream, kept, context_of), dimensions)


def classes(
    words: list[str], counts: np.ndarray, vectors: np.ndarray, sizes: Sequence[int] = SIZES
) -> dict[str, dict[str, str]]:
    """The classes of `cluster`, from the result of `embed`."""
    columns = {f"c{size}": _kmeans(vectors, counts, size).tolist() for size in sizes}
    return {word: {name: str(column[i]) for name, column in columns.items()} for i, word in enumerate(words)}


def _encode(sentences: Iterable[list[str]]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Words by falling frequency, their counts, and the text as ranks with one more id for its gaps."""
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    text = array("i", [-1, -1])
    for sentence in sentences:
        text.extend(map(ids.__getitem__, sentence))
        text.extend((-1, -1))
    stream = np.frombuffer(text, np.int32)
    counts = np.bincount(stream[stream >= 0])
    order = np.argsort(-counts, kind="stable")
    ranks = np.append(np.argsort(order), len(order)).astype(np.int32)
    words = list(ids)
    return [words[i] for i in order], counts[order], ranks[stream]


def _neighbours(stream: np.ndarray, kept: int, context_of: np.ndarray) -> sparse.csr_array:
    """The matrix M: a row for each kept word, and a block of columns for each offset."""
    places = np.flatnonzero(stream < kept)
    rows, ones, blocks = stream[places], np.ones(len(places), np.float32), []
    for offset, weight in OFFSETS.items():
        shape = (kept, int(context_of.max()) + 1)
        block = sparse.coo_array((ones, (rows, context_of[stream[places + offset]])), shape).tocsr().sqrt()
        by_word = weight * block.sum(axis=1) ** -0.5
        by_context = np.maximum(block.sum(axis=0), 1) ** 0.75
        by_context = (by_context / by_context.sum()) ** -0.5 / np.sqrt(shape[1])
        blocks.append(sparse.diags_array(by_word) @ block @ sparse.diags_array(by_context))
    return sparse.hstack(blocks, format="csr", dtype=np.float32)


def _reduce(matrix: sparse.csr_array, dimensions: int) -> np.ndarray:
    """The rows in the leading left singular vectors, found by subspace iteration, at unit length."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], dimensions + 16), np.float32)
    for _ in range(3):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    rows = matrix @ basis
    values, axes = np.linalg.eigh(rows.T @ rows)
    values, axes = values[-dimensions:], axes[:, -dimensions:]
    # The leading axes hold syntax and the later ones topic, so the later ones count for less.
    fading = np.arange(len(values) + 3, 3, -1, dtype=np.float32) ** -0.35
    return _unit(rows @ (axes * fading / np.sqrt(np.maximum(values, 1e-6))))


def _kmeans(vectors: np.ndarray, counts: np.ndarray, size: int) -> np.ndarray:
    """Each word's nearest centre. Only frequent words, whose vectors are reliable, place the centres."""
    sample, weights = vectors[:50_000], np.sqrt(counts[:50_000], dtype=np.float32)
    size = min(size, len(sample))
    chosen = np.random.default_rng(0).choice(len(sample), size, replace=False, p=weights / weights.sum())
    centres = sample[chosen]
    for _ in range(12):
        members = (_nearest(sample, centres), np.arange(len(sample)))
        centres = _unit(sparse.csr_array((weights, members), (size, len(sample))) @ sample)
    return _nearest(vectors, centres)


def _nearest(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    starts = range(0, len(vectors), 4096)
    return np.concatenate([(vectors[start : start + 4096] @ centres.T).argmax(axis=1) for start in starts])


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
