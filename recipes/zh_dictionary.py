"""Build zh/jieba, which holds the bundled dictionary and jieba's HMM for unknown words."""

import numpy as np
from corpora import MODELS, lines

from wenmai.segment.dictionary import DictionarySegmenter
from wenmai.segment.jieba import CHARACTERS, STATES
from wenmai.segment.wordcounts import WordCounts, by_key, by_word

SOURCES = [("jieba 0.42.1 (Sun Junyi)", "MIT", "dictionary and HMM tables")]
UNSEEN = -3.14e100  # jieba's log probability for whatever its tables leave out


def hmm() -> np.ndarray:
    """The tables, laid out as `JiebaCutter` takes them."""
    rows = {name: row for row, name in enumerate(["", *STATES, *map(chr, CHARACTERS)])}
    tables = np.full((len(rows), len(STATES)), UNSEEN)
    for table, state, other, value in (line.split("\t") for line in lines("zh/lex-jieba/hmm.tsv.xz")):
        given, column = (other, state) if table == "emission" else (state, other)
        if table != "emission" or ord(given) in CHARACTERS:  # jieba never looks the others up
            tables[rows[given], STATES.index(column)] = float(value)
    return tables


if __name__ == "__main__":
    entries = [
        (word, int(count), tag) for word, count, tag in map(str.split, lines("zh/lex-jieba/dict.txt.xz"))
    ]
    counts = WordCounts.of(*by_word(entries), by_key(entries)[0])
    segmenter = DictionarySegmenter(counts, "jieba", hmm())
    (MODELS / "zh").mkdir(exist_ok=True)
    segmenter.described(name="zh/jieba", licence="MIT", sources=SOURCES).save(MODELS / "zh" / "jieba.wenmai")
    print(f"{len(counts):,} words")
