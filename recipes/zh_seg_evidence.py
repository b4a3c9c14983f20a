"""What the dictionaries and the raw text say about each string that may be a Chinese word.

No dictionary follows the GCDT standard, so none is trusted: each gives columns of a lexicon, and a CRF
learns what they are worth. Being listed matters less than being more than the sum of two listed parts.
"""

import gzip
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import msgpack
import numpy as np
from corpora import corpus, lines

from wenmai.text.characters import fold

Rows = dict[str, dict[str, str]]

HAN = re.compile("[㐀-鿿]+")
LETTERED = re.compile("[a-z][㐀-鿿]{1,2}|[㐀-鿿]{1,2}[a-z]")
DOMAINS = ["IT", "animal", "caijing", "car", "chengyu", "diming", "food", "law", "lishimingren", "medical"]
LONGEST = 7  # characters; longer entries are phrases
SHORT = (2, 3, 4)  # the lengths of the strings that are counted in raw text
LEAST_VARIETY = 6  # of a string that only the raw text vouches for


def evidence(text: str) -> Rows:
    """The columns of each dictionary word, and of each string that stands freely in the folded text."""
    rows: Rows = defaultdict(dict)
    shares: Counter[str] = Counter()
    for name, counts in frequencies().items():
        total = sum(counts.values())
        for word, count in counts.items():
            rows[word][name] = str(int(math.log(count / total * 1e9 + 1) / 1.2))
            shares[word] += count / total / 3
    for word, column, value in descriptions():
        if is_candidate(word) or (column == "cedict" and LETTERED.fullmatch(word)):
            rows[word].setdefault(column, value)
    costs = {word: -math.log(shares[word] + 1e-8 + 2e-7 * ("cedict" in row)) for word, row in rows.items()}
    for word, row in rows.items():
        row["cost"] = str(round(costs[word]))
        row["lists"] = "".join(
            name[0] for name in ("cedict", "jieba", "rime", "thuocl", "wordfreq") if name in row
        )
    for word, variety, freedom in varieties(text, set(rows)):
        rows[word] |= {"variety": str(int(math.log2(variety))), "freedom": str(freedom)}
    for word, row in rows.items():
        row.setdefault("cost", "99")
        if len(word) > 1:
            row |= composition(word, rows, costs)
    for character, columns in habits(rows, costs):
        rows[character] |= columns
    return dict(rows)


def is_candidate(word: str) -> bool:
    """Whether a lexicon should consider this entry."""
    return len(word) <= LONGEST and HAN.fullmatch(word) is not None


def frequencies() -> dict[str, Counter[str]]:
    """The counts of three frequency lists: of older print, of typed text, and of the web and subtitles."""
    bands = msgpack.unpackb(gzip.decompress(corpus("zh/lex-wordfreq/large_zh.msgpack.gz").read_bytes()))[1:]
    pairs = {
        "jieba": [(word, int(n)) for word, n, _ in map(str.split, lines("zh/lex-jieba/dict.txt.xz"))],
        "rime": [
            (row[0], int(row[-1]) + 1) for row in map(str.split, lines("zh/lex-pinyin-simp/words.tsv.xz"))
        ],
        "wordfreq": [(word, 10 ** (9 - k / 100)) for k, band in enumerate(bands) for word in band],
    }
    counts: dict[str, Counter[str]] = {name: Counter() for name in pairs}
    for name, listed in pairs.items():
        for word, count in listed:
            if is_candidate(key := fold(word)):
                counts[name][key] += count
    return counts


def descriptions() -> Iterator[tuple[str, str, str]]:
    """Words, each with a column and its value. The first value for a word is the best."""
    for word, _, tag in sorted(
        map(str.split, lines("zh/lex-jieba/dict.txt.xz")), key=lambda row: -int(row[1])
    ):
        yield fold(word), "tag", tag
    for domain in DOMAINS:
        for line in lines(f"zh/lex-thuocl/{domain}.tsv.xz"):
            yield fold(line.partition("\t")[0]), "thuocl", domain
    entries = [re.match(r"\S+ (\S+) \[(.*?)\] /(.*)", line) for line in lines("zh/lex-cedict/cedict.txt.xz")]
    for word, reading, gloss in sorted((m.groups() for m in entries if m), key=lambda e: e[1][0].isupper()):
        if reading[0].isupper() and gloss.startswith("surname"):
            yield fold(word), "surname", "yes"
        for part in word.split("·"):
            yield fold(part), "cedict", _sense(reading, gloss) if part == word else "name"


def _sense(reading: str, gloss: str) -> str:
    """A rough class for a CC-CEDICT entry. It capitalises each word of a name: Bei3 jing1 Da4 xue2."""
    capitals = [k for k, syllable in enumerate(reading.split()) if syllable[0].isupper()]
    if capitals:
        return "name" if capitals == [0] else "person" if capitals == [0, 1] else "names"
    if "idiom" in gloss or gloss.startswith("lit."):
        return "idiom"
    if gloss.startswith("to "):
        return "verb" if gloss.count("/") > 1 else "verb1"
    first = re.sub(r"\(.*?\)", "", gloss.partition("/")[0]).split()
    return "noun" if "CL:" in gloss else "phrase" if len(first) > 1 else "word"


def composition(word: str, rows: Rows, costs: dict[str, float]) -> dict[str, str]:
    """The likeliest way to make the word of two parts, and how much likelier the whole is."""
    cost, k = min((costs.get(word[:k], 30) + costs.get(word[k:], 30), k) for k in range(1, len(word)))
    parts = word[:k], word[k:]
    return {
        "split": f"{k}+{len(word) - k}" if cost < 36 else "none",
        "cohesion": str(min(int((cost - costs[word]) // 1.5), 9)) if word in costs else "",
        "parts": "+".join(rows.get(part, {}).get("tag", "?")[0] for part in parts),
        "head": parts[0] if k == 1 else "",
        "tail": parts[1] if k == len(word) - 1 else "",
    }


def habits(rows: Rows, costs: dict[str, float]) -> Iterator[tuple[str, dict[str, str]]]:
    """How much each character is used alone, as an affix, and in Chinese and foreign names."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for word, cost in costs.items():
        row = rows[word]
        person = row.get("tag") in ("nr", "nrfg") and len(word) == 3 and "surname" in rows.get(word[0], ())
        foreign = row.get("tag") == "nrt" or (row.get("cedict") == "name" and row.get("split") == "none")
        for k, character in enumerate(word):
            use = uses[character]
            use["types"] += 1
            use["tokens"] += math.exp(-cost)
            use["opens"] += math.exp(-cost) * (k == 0 and len(word) > 1)
            use["given" if k else "family"] += person
            use["foreign"] += foreign and len(word) > 2
        if len(word) == 3 and row.get("tag", "n") not in ("nr", "nrfg", "nrt") and cost < 19:
            uses[word[2]]["suffix"] += row["split"] == "2+1"
            uses[word[0]]["prefix"] += row["split"] == "1+2"
    for character, use in uses.items():
        alone = math.exp(-costs.get(character, 30))
        columns = {
            "alone": int(6 * (alone / use["tokens"]) ** 0.5),
            "opens": int(4 * use["opens"] / use["tokens"]),
        }
        for name in ("family", "given", "foreign", "suffix", "prefix"):
            columns[name] = int(7 * (use[name] / (use["types"] + 10)) ** 0.5)
        yield character, {name: str(value) for name, value in columns.items()}


def varieties(text: str, listed: set[str]) -> Iterator[tuple[str, int, int]]:
    """Strings of two to four characters with their accessor variety (Feng and others, 2004).

    That is the number of different neighbours on the poorer side. Next comes how near it is to the most
    that so many occurrences allow, which is low for a fragment of a longer word.
    """
    codes = codes_of(f"\n{text}\n")
    for length in SHORT:
        keys = keys_of(codes, length)
        places = np.flatnonzero(keys)
        strings, numbers, counts = np.unique(keys[places], return_inverse=True, return_counts=True)
        sides = []
        for neighbours in (codes[places - 1], codes[places + length]):
            pairs = np.sort(numbers.astype(np.uint64) << np.uint64(16) | neighbours)
            new = np.append(True, pairs[1:] != pairs[:-1]) | (
                pairs & np.uint64(0xFFFF) == 0
            )  # so is any stop
            sides.append(np.bincount((pairs[new] >> np.uint64(16)).astype(np.int64)))
        variety = np.minimum(*sides)
        for k in np.flatnonzero(counts > 1).tolist():
            word = int(strings[k]).to_bytes(2 * length).decode("utf-16-be")
            if variety[k] >= LEAST_VARIETY or word in listed:
                yield word, int(variety[k]), int(5 * math.log(variety[k]) / math.log(counts[k] + 2))


def codes_of(text: str) -> np.ndarray:
    """Each common Chinese character's code point, and 0 for any other character."""
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    return np.where((codes >= 0x3400) & (codes < 0xA000), codes, 0).astype(np.uint64)


def keys_of(codes: np.ndarray, length: int) -> np.ndarray:
    """The string of this length at each place, packed into one number; 0 unless it is all Chinese."""
    size = len(codes) - length + 1
    keys, chinese = np.zeros(size, np.uint64), np.ones(size, bool)
    for k in range(length):
        keys = keys << np.uint64(16) | codes[k : k + size]
        chinese &= codes[k : k + size] != 0
    return keys * chinese
