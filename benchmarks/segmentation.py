"""`cut`, `batch`, `analyze` and start-up, beside jieba and rjieba."""

import logging
from collections.abc import Iterator

import jieba
import rjieba
from harness import chinese_texts, each, lines, process, race, table

import wenmai

Rows = Iterator[list[str]]


def cutting() -> Rows:
    segmenter = wenmai.load("zh/segmenter")
    for name, texts in chinese_texts().items():
        ours, theirs, batch, theirs_kept = race(
            each(wenmai.cut, texts),
            each(rjieba.cut, texts),
            lambda texts=texts: segmenter.batch(texts, threads=2),
            lambda texts=texts: list(map(rjieba.cut, texts)),
            rounds=15,
        )
        (slow,) = race(each(jieba.lcut, texts), rounds=1)
        ns = 1e9 / sum(map(len, texts))
        yield [
            name,
            *(f"{seconds * ns:,.0f}" for seconds in (ours, theirs, slow)),
            f"{theirs / ours:.2f}x",
            *(f"{seconds * ns:.0f}" for seconds in (batch, theirs_kept)),
            f"{theirs_kept / batch:.2f}x",
        ]


def analysing() -> Rows:
    for name, texts in chinese_texts().items():
        ours, theirs = race(each(wenmai.analyze, texts), each(rjieba.tag, texts))
        ns = 1e9 / sum(map(len, texts))
        yield [name, f"{ours * ns:.0f}", f"{theirs * ns:.0f}", f"{ours / theirs:.2f}"]
    english = lines("open/en/raw-oanc/test.txt.xz")
    (ours,) = race(each(wenmai.analyze, english), rounds=3)
    yield ["English, paragraphs", f"{ours * 1e9 / sum(map(len, english)):.0f}", "", ""]


def starting() -> Rows:
    for call in ("wenmai.cut", "jieba.lcut", "rjieba.cut", "wenmai.analyze"):
        program = f"import {call.partition('.')[0]}; {call}('南京市长江大桥')"
        seconds, megabytes, _ = min(process("-c", program) for _ in range(7))
        yield [f"`{call}`", f"{seconds:.3f}", f"{megabytes:.0f}"]


def adding_words() -> Rows:
    words = [line.split()[0] for line in lines("open/zh/lex-thuocl/medical.tsv.xz")[:10_000]]
    segmenter, texts = wenmai.load("zh/segmenter"), chinese_texts()["news, sentences"]
    adding, cut = race(lambda: segmenter.with_words(words), each(segmenter.with_words(words), texts))
    yield [f"{adding:.3f}", f"{cut * 1e9 / sum(map(len, texts)):.0f}"]


if __name__ == "__main__":
    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    columns = ["`cut`", "rjieba", "jieba", "Against rjieba", "`batch`", "rjieba, results kept", "Against it"]
    table("Cutting, in ns a character", ["Text", *columns], cutting())
    table(
        "Analysing, in ns a character", ["Text", "`analyze`", "`rjieba.tag`", "Ratio of times"], analysing()
    )
    table("A new process, to its first result", ["Call", "Seconds", "Peak MB"], starting())
    table("10,000 user words", ["Seconds to add", "Then ns a character"], adding_words())
