"""How a teacher treats each string, boiled down to the few columns that a fast model can afford."""

import math
from collections import Counter
from itertools import accumulate, chain

import numpy as np
from zh_seg_evidence import SHORT, Rows, codes_of, is_candidate, keys_of
from zh_seg_rules import Rules, Sentences

from wenmai import Lexicon, Segmenter

WORDS = 200_000
# The student joins an unknown pair of characters anyway, and looks for no word longer than four.
USE_BY_LENGTH = {2: 0.3, 3: 1.0, 4: 1.0}
KINDS = {  # jieba's tags, gathered
    "person": "nr nrfg",
    "foreign": "nrt",
    "place": "ns",
    "name": "nz nt j",
    "noun": "n",
    "verb": "v vn vd vi",
    "adjective": "a ad an b z",
    "idiom": "i l",
    "number": "m mq q t",
    "function": "d c p r u f s y",
}
_KIND_OF = {tag: kind for kind, tags in KINDS.items() for tag in tags.split()}


def distilled(teacher: Segmenter, rules: Rules, sentences: Sentences, rows: Rows) -> Lexicon:
    """The most useful words, given the teacher's cut of the raw text. Each has four columns:

    whole    0 to 6: how often the string is one word, when there is a boundary at each of its ends
    free     0 to 2: how often those boundaries are there
    cost     minus the logarithm of its frequency as a word
    kind     a rough part of speech

    A character has its kind and cost, how often it is a word `alone`, and its use in a `name`.
    """
    tokens = Counter(chain.from_iterable(sentences))
    found = [word for word, count in tokens.items() if count >= 3 and is_candidate(word)]
    strings = sorted(word for word in {*found, *(w for w in rows if "lists" in rows[w])} if len(word) > 1)
    counts, alone, total = counts_of(sentences, strings), wholeness(teacher, strings), tokens.total()
    entries, worth = {}, {}
    for word in strings:
        (as_word, aligned, anywhere), row = counts[word], rows.get(word, {})
        guess = 1 if word in rules.fixed else alone[word] * (rules.pieces(word) == word)
        whole = (as_word + 2 * guess) / (aligned + 2)  # the guess counts as two occurrences
        listed = math.exp(-int(row.get("cost", 99)))
        share = (as_word / total + listed * whole) / 2
        known = "cedict" in row or ("jieba" in row and listed > 1e-5)  # worth listing even as a phrase
        if whole > 0.5 or (len(word) <= 4 and (whole > 0.25 or as_word >= 3)) or (len(word) < 4 and known):
            worth[word] = (share + 5e-8 * whole * ("thuocl" in row)) * USE_BY_LENGTH.get(len(word), 0.2)
            worth[word] += known and len(word) <= 4
            entries[word] = {
                "whole": _band(whole, 0.03, 0.15, 0.4, 0.65, 0.85, 0.96),
                "free": _band((aligned + 1.6) / (anywhere + 2), 0.2, 0.6),
                "cost": _cost(-math.log(share + 1e-9)),
                "kind": _kind(row),
            }
    kept = {word: entries[word] for word in sorted(worth, key=worth.__getitem__, reverse=True)[:WORDS]}
    return Lexicon.from_entries(
        kept | {c: _character(row) for c, row in rows.items() if len(c) == 1 and "lists" in row}
    )


def _character(row: dict[str, str]) -> dict[str, str]:
    uses = {
        "family": int(row["family"]) > 2 and "surname" in row,
        "foreign": int(row["foreign"]) > 1,
        "given": int(row["given"]) > 2,
    }
    name = next((use for use, common in uses.items() if common), "")
    return {
        "kind": _kind(row),
        "cost": _cost(int(row["cost"])),
        "alone": _band(int(row["alone"]), 1, 3, 5),
        "name": name,
    }


def _kind(row: dict[str, str]) -> str:
    return _KIND_OF.get(
        row.get("tag", ""), "name" if row.get("cedict") in ("name", "names", "person") else "other"
    )


def _cost(cost: float) -> str:
    return str(min(18, max(6, 2 * round(cost / 2))))


def _band(value: float, *limits: float) -> str:
    return str(sum(value > limit for limit in limits))


def counts_of(sentences: Sentences, strings: list[str]) -> dict[str, tuple[int, int, int]]:
    """How often each string occurs as one word; between two boundaries; and, if it is short, at all."""
    words = [word for words in sentences for word in (*words, "\n")]
    tokens, codes = Counter(words), codes_of("".join(words))
    edges = np.zeros(len(codes) + 1, bool)
    edges[[0, *accumulate(map(len, words))]] = True
    counts = {word: (tokens[word],) * 3 for word in strings}
    for length in SHORT:
        listed = [word for word in strings if len(word) == length]
        keys, sought = keys_of(codes, length), keys_of(codes_of("".join(listed)), length)[::length]
        aligned, anywhere = (
            (np.searchsorted(found, sought, "right") - np.searchsorted(found, sought)).tolist()
            for found in map(np.sort, (keys[edges[:-length] & edges[length:] & (keys != 0)], keys[keys != 0]))
        )
        counts |= {
            word: (tokens[word], *rest)
            for word, *rest in zip(listed, aligned, anywhere, strict=True)
            if rest[1]
        }
    return counts


def wholeness(teacher: Segmenter, strings: list[str]) -> dict[str, float]:
    """The teacher's probability that each string, standing between commas, has no boundary inside it."""
    found = {}
    for first in range(0, len(strings), 200):
        batch = strings[first : first + 200]
        marginals = teacher.explain(f"，{'，'.join(batch)}，").trellis.marginals
        joined = (marginals[:, 2] + marginals[:, 3]).tolist()
        for word, end in zip(batch, accumulate(len(word) + 1 for word in batch), strict=True):
            found[word] = min(joined[end - len(word) + 1 : end])
    return found
