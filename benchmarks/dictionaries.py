"""The dictionary methods beside rjieba, with one call a text, and their agreement with jieba."""

import logging
from collections.abc import Iterator

import jieba
import rjieba
from harness import chinese_texts, each, lines, race, table

from wenmai import Segmenter
from wenmai.segment.dictionary import METHODS

Rows = Iterator[list[str]]
SEGMENTERS = {method: Segmenter.from_dictionary(method=method) for method in METHODS}


def cutting() -> Rows:
    for name, texts in chinese_texts().items():
        theirs, *ours = race(*(each(cut, texts) for cut in (rjieba.cut, *SEGMENTERS.values())), rounds=15)
        ns = 1e9 / sum(map(len, texts))
        yield [name, f"{theirs * ns:.0f}", *(f"{time * ns:.0f} ({theirs / time:.1f}x)" for time in ours)]


def agreeing() -> Rows:
    for name, texts in chinese_texts().items():
        if name.endswith("sentences"):
            theirs = [[token for token in jieba.cut(text) if not token.isspace()] for text in texts]
            same = sum(a == b for a, b in zip(SEGMENTERS["jieba"].batch(texts), theirs, strict=True))
            yield [name, f"{len(texts):,}", f"{same:,}"]


def scoring() -> Rows:
    train, test = ([*map(str.split, lines(f"research/zh/sighan-pku/{n}.txt.xz"))] for n in ("train", "test"))
    for method, segmenter in SEGMENTERS.items():
        counted = (
            "" if method == "jieba" else f"{Segmenter.train(train, method=method).evaluate(test).f1:.1%}"
        )
        yield [f"`{method}`", f"{segmenter.evaluate(test).f1:.1%}", counted]


if __name__ == "__main__":
    jieba.setLogLevel(logging.ERROR)
    names = [f"`{method}`" for method in METHODS]
    table("Cutting, in ns a character (and against rjieba)", ["Text", "rjieba", *names], cutting())
    table("The method `jieba` and jieba", ["Text", "Sentences", "Cut alike"], agreeing())
    table("Word F1 on sighan-pku test", ["Method", "Bundled dictionary", "Counted from train"], scoring())
