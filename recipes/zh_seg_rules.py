"""The plainest rules of the GCDT standard, which follows the Chinese Treebank's guidelines.

GCDT is too small to show every one of them to a model. So they are applied to the rest of the training
data, and the model learns them from that: none of them runs when it cuts text. The short lists here are
model-labelled, after GCDT's training split.
"""

import re
import sys
from collections import Counter
from functools import cache
from itertools import pairwise

from zh_seg_evidence import HAN, Rows

Sentences = list[list[str]]

_NUMBER = "[0-9〇○零一二三四五六七八九十]"
# What GCDT joins, as patterns over words with a space between them: dates, times and numbers.
_JOINED = re.compile(
    rf"""(?<!\S)(?:
        (?:1[0-9]{{3}}|20[0-9]{{2}}|[1-9][0-9][1-9]|[一二][〇○零一二三四五六七八九]{{3}})\ 年
      | (?:(?<=\ 前\ )|(?<=元前\ )|(?<=公元\ ))[0-9]+\ 年
      | {_NUMBER}+\ (?:月|月份|年代) | (?<=月\ ){_NUMBER}+\ [日号] | [0-9]{{1,2}}\ [日时]
      | (?<=[时点]\ )[0-9]{{1,2}}\ 分 | 第(?:\ {_NUMBER}+)+ | 第{_NUMBER}*十\ [一二三四五六七八九]
      | (?:[0-9][0-9.,]*|[一二两三四五六七八九十百千万几数]+)(?:\ [十百千万亿]+)+ | [0-9]+万\ [0-9]{{4}}
      | (?:[0-9]*0|\S*[十百千万])\ [多余] | [0-9一二三四五六七八九两]\ 成
      | [这那哪]\ [儿里边些样么] | [一-鿿]+\ 们
    )(?!\S)""",
    re.VERBOSE,
)
# What it cuts after each group: a degree adverb, a determiner or a negation, and the word it governs.
_CUT = re.compile(
    r"""([也就都则而亦正又却且才更便不这那他我像])是 | ([则亦])为 | (不)[会能想该应愿肯敢可要]
      | ([很太挺越])[大小好高低快慢难长短远近早晚久贵强] | ([更越太])[多大小好高低快] | (得)很
      | ([这那每一两几])[个种次] | ([该某])[^些死某] | (首)[次位度批] | (各)[种地类界省州项]
      | (..+)主义 | ([大一])部[分份] | (平方|立方)[公千英厘].
      | ([一二两三四五六七八九十几半]+)(?:分钟|小时|公里)""",
    re.VERBOSE,
)
# The same, for strings that CC-CEDICT does not list: particles, measures and places are not parts of words.
_MEASURE = "[个本件封首棵根朵幅条只张位杯辆顿盏]"
_CUT_UNLISTED = re.compile(
    rf"""(.+)[吗呢啊呀哦嘛了的着吧] | (.)([了着过]). | (很)[^多少] | (其)[父母子妻兄弟] | ([这那每])[^们俩]
      | (..+)[里上中内] | ([这那哪每一两几])({_MEASURE}). | ({_MEASURE})[月书事信歌树烟花画茶饭灯车]
      | ([吃喝买做说写找借带看])[点些杯辆个场顿] | (..)您 | (.)得""",
    re.VERBOSE,
)
_COMMON = ("noun", "verb", "verb1", "word", "phrase")  # the senses that are not names or idioms
_BEFORE_VERBS = "太真越挺别没已刚都就再想去我你他她"  # words in their own right before a verb or adjective
# Set expressions made of function words, which Wikipedia has too few of to show that they are words.
_SET = """
    你好 您好 再见 晚安 对不起 了不起 看不起 瞧不起 来不及 来得及 忍不住 禁不住 说不定 舍不得
    怪不得 恨不得 巴不得 受不了 差不多 不得不 不得了 不好意思 不耐烦 不至于 不景气 不由得
    时不时 动不动 一会儿 一下子 一辈子 有时候 不必 不禁 不妨 不料 不停 不错 不但 不仅 不再
    将要 极其 各自 决不 尚未 多久 多么 年级 人次 好看 好听 好吃 好喝 好玩 难看 难听 难吃 该死
    之所以 无论如何 也就是说
"""


class Rules:
    """Applies the rules to a sentence. The `fixed` words are never cut, and are joined when found cut."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.fixed = {*_SET.split(), *(word for word, row in rows.items() if _is_fixed(word, row))}
        self.starts = {word[:k] for word in self.fixed for k in range(1, len(word))}
        nouns = ("noun", "word", "phrase")
        self.suffixes = Counter(r["tail"] for w, r in rows.items() if len(w) > 2 and r.get("cedict") in nouns)
        self.pieces = cache(self._pieces)

    def __call__(self, words: list[str]) -> list[str]:
        spaced = _JOINED.sub(lambda match: match[0].replace(" ", ""), " ".join(map(self.pieces, words)))
        rest, done = spaced.split()[::-1], []
        while rest:
            word = rest.pop()
            if word == "·" and done and rest and self._is_name(done[-1], rest[-1]):
                word = done.pop() + word + rest.pop()
            whole, taken = word, 0
            while whole in self.starts and taken < len(rest):
                taken += 1
                whole += rest[-taken]
                if whole in self.fixed:
                    word, rest, taken = whole, rest[:-taken], 0
            done.append(sys.intern(word))
        return done

    def _pieces(self, word: str) -> str:
        """The word, with spaces where it is to be cut."""
        cuts = self._cuts(word) if HAN.fullmatch(word) and word not in self.fixed else []
        return " ".join(word[start:end] for start, end in pairwise([0, *cuts, len(word)]))

    def _cuts(self, word: str) -> list[int]:
        tag, listed = self._value(word, "tag"), self._value(word, "lists")
        name = tag in ("nr", "nrt", "ns") or (not listed and word[-1] in "里中内")
        doubtful = "c" not in listed and not name
        derived = len(word) == 3 and word[1] in "了着过" and self._value(word[:2], "cedict")  # as 附着力 is
        if match := _CUT.fullmatch(word) or (doubtful and not derived and _CUT_UNLISTED.fullmatch(word)):
            return [end for _, end in match.regs[1:] if end > 0]
        if self._value(word[1:], "tag")[:1] in ("a", "v", "d") and (
            (doubtful and len(word) == 2 and word[0] in _BEFORE_VERBS)
            or (
                len(word) == 3
                and word[0] == "不"
                and word[-1] not in "于了"
                and "c" in self._value(word[1:], "lists")
            )
        ):
            return [1]
        if "c" not in listed and len(word) == 3 and self._is_word_and_verb(word):
            return [2]
        if doubtful and len(word) == 3 and self._is_verb_and_object(word):
            return [1]
        sides = word.partition("和")[::2]
        if not listed and all(len(side) > 1 and self._value(side, "tag") for side in sides):
            return [len(sides[0]), len(sides[0]) + 1]
        return []

    def _is_word_and_verb(self, word: str) -> bool:
        """Frequency lists hold many such scraps. A verb that ends no noun in CC-CEDICT is not a suffix."""
        last = word[-1]
        free = self._value(last, "tag")[:1] in ("v", "d") and int(self._value(last, "alone")) >= 3
        return (
            free
            and self.suffixes[last] < 4
            and last not in "于在到给为出成来去"
            and self._value(word[:2], "cedict") in _COMMON
            and int(self._value(word[0], "family") or 0) < 3
        )

    def _is_verb_and_object(self, word: str) -> bool:
        """Whether this is a phrase like 学法语."""
        return (
            self._value(word[0], "tag") == "v"
            and int(self._value(word[0], "alone")) >= 2
            and word[0] not in "超斜干死粘倒去"  # these are prefixes too
            and self._value(word[1:], "cedict") in _COMMON
            and self._value(word[1:], "tag")[:1] == "n"
            and not self._value(word[:2], "jieba")
        )

    def _is_name(self, *parts: str) -> bool:
        """Whether a dot between these words is that of a foreign name, and not a bullet."""
        chinese = all(HAN.fullmatch(part.replace("·", "")) for part in parts)
        return chinese and any(self._value(part, "cedict") not in _COMMON for part in parts)

    def _value(self, word: str, column: str) -> str:
        return self.rows.get(word, {}).get(column, "")


def _is_fixed(word: str, row: dict[str, str]) -> bool:
    """CC-CEDICT's idioms, its words with a letter (T恤), and its nouns with an affix (干细胞, 主持人)."""
    sense = row.get("cedict")
    if sense is None or len(word) == 1:
        return False
    if len(word) == 3 and sense in ("noun", "word", "phrase") and row["split"] != "none":
        prefixed = (
            row["split"] == "1+2"
            and row["parts"][0] in "anbz"
            and word[0] not in "大小高低新多好坏短长贵数全"
        )
        suffixed = (
            row["split"] == "2+1" and word[0] not in "一两不有没这那每什第" and word[-1] not in "时上中里下"
        )
        if row["parts"][-1] == "n" and (prefixed or suffixed):
            return True
    return not HAN.fullmatch(word) or (len(word) == 4 and sense == "idiom")
