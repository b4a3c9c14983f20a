"""Bringing the GSD treebank to the GCDT standard.

GSD cuts off affixes (图书/馆), family names and the units of dates, and joins some function words (也是).
Its tags and entities show most of these places. Where they do not, a model trained on GCDT alone may move
a boundary, but only in a way that the two standards are known to differ.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise

from corpora import lines
from zh_seg_evidence import HAN, Rows
from zh_seg_rules import Rules, Sentences

from wenmai import Segmenter
from wenmai.text.characters import fold


def converted_gsd(model: Segmenter, gold: Sentences, rows: Rows) -> Sentences:
    """GSD's training sentences, cut as nearly as we can tell as GCDT would cut them."""
    votes = Counter(word for words in gold for word in words)  # for a word, less those for cutting it
    votes.subtract(first + second for words in gold for first, second in pairwise(words))
    sentences, rules = [], Rules(rows)
    for tokens in _gsd():
        words = [word for word, _, _ in tokens]
        tags = dict(zip(accumulate(map(len, words)), (tag for _, tag, _ in tokens), strict=True))
        text, cuts = "".join(words), set(tags)
        guesses = [0, *accumulate(map(len, model(text)))]
        agreed = [0, *(end for end in guesses if end in cuts)]
        for start, end in pairwise(agreed):
            theirs = {k for k in range(start + 1, end) if k in tags}
            ours = {k for k in guesses if start < k < end}
            word = text[start:end]
            if theirs and not ours and _may_join(word, votes[word], rows.get(fold(word), {})):
                cuts -= theirs
            elif ours and not theirs and _may_cut(word, votes[word], tags[end], rows.get(fold(word), {})):
                cuts |= ours
        for end, (left, right) in zip(tags, pairwise(tokens), strict=False):
            if _belong_together(left, right, rows):
                cuts.discard(end)
        sentences.append(rules([text[start:end] for start, end in pairwise([0, *sorted(cuts)])]))
    return sentences


def _gsd() -> Iterator[list[tuple[str, str, str]]]:
    """Sentences of words, each with its Penn-style tag and its entity tag."""
    treebank = [line.split("\t") for line in lines("zh/ud-gsdsimp/train.conllu.xz") if line[:1] != "#"]
    entities = iter([line.split("\t")[1] for line in lines("zh/uner-gsdsimp/train.bio.xz") if "\t" in line])
    tokens = []
    for row in treebank:
        if len(row) > 1:
            tokens.append((row[1].replace(" ", ""), row[4], next(entities)))
        elif tokens:
            yield tokens
            tokens = []


def _belong_together(left: tuple[str, str, str], right: tuple[str, str, str], rows: Rows) -> bool:
    (first, first_tag, _), (second, second_tag, entity) = left, right
    whole = rows.get(fold(first + second), {})
    if not HAN.fullmatch((first + second).replace("·", "")):
        return False
    if second_tag in ("SFN", "SFV", "SFA"):
        return True
    if first_tag in ("PFA", "PFN"):
        return first in "副非超亚准" or "cedict" in whole or (first == "总" and "jieba" in whole)
    if entity == "I-PER" and {first_tag, second_tag} <= {"NNP", "/"}:
        return not second.endswith("世")
    bound = first_tag in ("NNP", "NN", "CD", "JJ") and second_tag in ("NN", "NNP")
    return bound and "cedict" in whole and len(first + second) <= 3


def _may_join(word: str, votes: int, row: dict[str, str]) -> bool:
    if votes:
        return votes > 0
    verb_and_result = word[-1] in "于们" or (len(word) == 2 and word[1] in "在到给为出入至成")
    return "cedict" in row or verb_and_result or (len(word) > 2 and "jieba" in row)


def _may_cut(word: str, votes: int, tag: str, row: dict[str, str]) -> bool:
    if votes:
        return votes < 0
    phrase = word[0] in "不很最更较每各该本此" or word[-1] in "中上里内后时"
    return not HAN.search(word) or (tag != "NNP" and phrase and "cedict" not in row)
