"""What the open Chinese dictionaries say about words and characters. All are keyed by folded words."""

import re
from collections import Counter, defaultdict
from functools import cache

import wordnet
from corpora import lines

from wenmai.text.characters import fold

SOURCES = [
    ("jieba's dictionary", "MIT", "its authors"),
    ("CC-CEDICT", "CC BY-SA 4.0", "its contributors"),
    ("THUOCL", "MIT", "Tsinghua University NLP group"),
    ("Unihan", "Unicode licence", "Unicode Consortium"),
    ("WordNet 3.0", "WordNet licence", "Princeton University"),
]
DOMAINS = ["diming", "lishimingren", "food", "animal", "medical", "IT", "car", "caijing", "law"]

# What a proper noun's gloss says it is. The clue that comes first in the gloss counts.
CLUES = {
    "surname": r"^surname |two-character surname",
    "PER": r"\((?:c\. ?)?-?\d{2,4}(?: ?BC)?\??-|\(-\d|\bname\)|\((?:born|died|reigned)|\b(?:emperor|empress"
    r"|king|queen|prince|poet|writer|novelist|philosopher|politician|president|general|actor|actress|singer"
    r"|painter|scientist|physicist|mathematician|composer|leader|minister|character|god|goddess|son|player)\b",
    "ORG": r"\b(?:university|college|institute|academy|company|corporation|corp|inc|ltd|bank|party|ministry"
    r"|committee|commission|council|association|organi[sz]ation|agency|bureau|department|club|team|airlines?"
    r"|group|league|federation|union|army|manufacturer|brand|newspaper|society|administration|congress)\b",
    "LOC": r"\b(?:county|city|district|town|township|province|prefecture|capital|state|river|lake|mountains?"
    r"|mt|mount|islands?|sea|ocean|gulf|bay|strait|peninsula|region|republic|country|village|desert|plateau"
    r"|basin|valley|banner|port|airport|temple|park|bridge|place|area|kingdom|plain|canal|square)\b",
    "other": r"\b(?:language|ethnic|dynasty|festival|person|people|book|novel|war|treaty|day|religion"
    r"|opera|dialect|constellation|cuisine|species|prize|disease|classic)\b",
}
_CLUE = re.compile("|".join(f"(?P<{kind}>{clue})" for kind, clue in CLUES.items()), re.IGNORECASE)
_ENTRY = re.compile(r"\S+ (\S+) \[(.*?)\] /(.*)/")
_ASIDE = re.compile(r"\(.*?\)")
_MARKED = {"CL:": "n", "classifier for": "q", "(idiom)": "i", "particle": "y", "interj": "e", "(onom": "o"}


@cache
def jieba() -> dict[str, tuple[str, int]]:
    """Each word's tag and count."""
    rows = sorted((line.split() for line in lines("zh/lex-jieba/dict.txt.xz")), key=lambda row: int(row[1]))
    return {fold(word): (tag, int(count)) for word, count, tag in rows}


@cache
def glosses() -> dict[str, list[tuple[bool, str]]]:
    """CC-CEDICT's entries for each word: whether it is a proper noun, and its senses between slashes."""
    found = defaultdict(list)
    for line in lines("zh/lex-cedict/cedict.txt.xz"):
        if match := _ENTRY.match(line):
            proper = match[2][0].isupper() and not match[1][0].isascii()
            found[fold(match[1])].append((proper, match[3]))
    return dict(found)


@cache
def names() -> dict[str, str]:
    """The kind of each proper noun in CC-CEDICT, with `?` if it is a common word too."""
    found = {}
    for word, entries in glosses().items():
        if senses := "/".join(gloss for proper, gloss in entries if proper):
            clue = _CLUE.search(senses)
            common = not all(proper for proper, _ in entries)
            found[word] = (str(clue.lastgroup) if clue else "name") + "?" * common
    return found


def is_common(word: str) -> bool:
    """Whether the dictionaries list the word, but never as a name."""
    term = domains().get(word, ("diming",))[0] in ("food", "animal", "medical")
    return word not in names() and (word in glosses() or term)


@cache
def senses() -> dict[str, str]:
    """The parts of speech that a common word's English glosses suggest, as letters, the commonest first."""
    english: dict[str, tuple[int, str]] = {}
    for letter, counts in zip("nvar", wordnet.lemmas().values(), strict=True):
        for lemma, count in counts.items():
            if letter != "v":  # a verb's gloss starts with "to"
                english[lemma] = max(english.get(lemma, (-1, "")), (count, letter))
    found = {}
    for word, entries in glosses().items():
        text = "/".join(gloss for proper, gloss in entries if not proper)
        votes = Counter(letter for mark, letter in _MARKED.items() if mark in text)
        for sense in re.split("[/;]", _ASIDE.sub("", text)):
            match sense.lower().split():
                case ["to", _, *_]:
                    votes["v"] += 1
                case ["in" | "at" | "on" | "by" | "for" | "with" | "from" | "as", _, *_]:
                    votes["r"] += 1
                case [*rest, last] if len(rest) < 3 and (
                    known := english.get(last) or english.get(last[:-1])
                ):
                    votes[known[1]] += 1
        if votes:
            found[word] = "".join(letter for letter, _ in votes.most_common(2))
    return found


@cache
def domains() -> dict[str, tuple[str, int]]:
    """The THUOCL list that holds each word, and how many documents had it."""
    rows = [(name, line.split()) for name in DOMAINS for line in lines(f"zh/lex-thuocl/{name}.tsv.xz")]
    return {fold(row[0]): (name, int(row[1])) for name, row in rows if len(row) == 2 and row[1].isdigit()}


@cache
def radicals() -> dict[str, str]:
    """The number of each character's radical."""
    rows = (line.split("\t") for line in lines("zh/unihan/unihan.tsv.xz"))
    return {row[0]: row[2].partition(".")[0] for row in rows if row[1:2] == ["kRSUnicode"]}
