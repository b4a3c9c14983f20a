"""Paths through a lattice by enumeration, and the dictionary methods as a textbook gives them."""

import math


def paths(length, spans, at=0):
    """Every list of indexes into the (start, end, ...) spans that leads from `at` to `length`."""
    if at == length:
        yield []
    for k, (start, end, *_) in enumerate(spans):
        if start == at:
            yield from ([k, *rest] for rest in paths(length, spans, end))


def cuts(text, words):
    """Every way to cut the text into words and single characters."""
    ends = range(len(text) + 1)
    spans = [(i, k) for i in ends for k in ends if k == i + 1 or text[i:k] in words]
    return [[text[slice(*spans[k])] for k in path] for path in paths(len(text), spans)]


def forward(text, words):
    return max(cuts(text, words), key=lambda cut: [*map(len, cut)])


def backward(text, words):
    return max(cuts(text, words), key=lambda cut: [*map(len, cut)][::-1])


def bidirectional(text, words):
    def faults(cut):
        lengths = [*map(len, cut)]
        return len(cut), unlisted(cut, words), lengths.count(1), -sum(n * n for n in lengths)

    return min(backward(text, words), forward(text, words), key=faults)


def fewest(text, words):
    return min(cuts(text, words), key=lambda cut: (len(cut), unlisted(cut, words), [-len(w) for w in cut]))


def unlisted(cut, words):
    return sum(word not in words for word in cut)


def surprise(cut, counts):
    return sum(math.log(sum(counts.values()) / counts.get(word, 0.5)) for word in cut)
