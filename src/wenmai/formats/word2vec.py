"""Word vectors as text: an optional line "count dimension", then a word and its numbers on each line.

word2vec, fastText and gensim write the first line, and GloVe does not.
"""

import re

import numpy as np

from wenmai.core.errors import FileError, StrPath
from wenmai.core.memory import Array
from wenmai.formats.lines import read_lines

_HEADER = re.compile(r"([0-9]{1,18}) ([1-9][0-9]{0,8})")


def read_vectors(path: StrPath, encoding: str | None = None) -> tuple[list[str], Array]:
    """The words, and a matrix with a row for each. A word may hold spaces, or be one."""
    words, rows, promised, dimension = [], [], None, 0
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not (line := line.replace("\t", " ").rstrip(" ")):
            continue
        if not dimension and (header := _HEADER.fullmatch(line)):
            promised, dimension = int(header[1]), int(header[2])
            continue
        dimension = dimension or max(line.count(" "), 1)
        word, *values = line.rsplit(" ", dimension)
        row = _numbers(values)
        # A further number before them is a row that is too long, more likely than a word with a space in it.
        if len(row) < dimension or (
            "." in (last := word.partition(" ")[2].rpartition(" ")[2]) and len(_numbers([last]))
        ):
            problem = f"expected a word and {dimension} finite numbers, as in word2vec's text format"
            raise FileError(problem, path, number)
        words.append(word)
        rows.append(row)
    if not words:
        raise FileError("there are no vectors in it", path)
    if promised not in (None, len(words)):
        raise FileError(
            f"it has {len(words):,} vectors, not {promised:,}: copy it again or mend this line", path, 1
        )
    return words, np.array(rows)


def _numbers(values: list[str]) -> Array:
    """Empty unless all the values are finite numbers."""
    try:
        with np.errstate(over="ignore"):
            row = np.array(values, np.float32)
    except ValueError:
        return np.empty(0)
    return row if np.isfinite(row).all() else np.empty(0)
