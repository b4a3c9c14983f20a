"""Build the table of character classes and plain forms, from Unicode's properties, Unihan and CC-CEDICT.

Every saved model depends on this table, so a change to it is a change of the model format.
"""

import unicodedata
from collections import Counter, defaultdict

import numpy as np
import regex
from corpora import MODELS, lines

from wenmai.core import modelfile

# Numbered as `Class` in text/characters.pxd; a later rule overrides an earlier one.
CLASSES = [
    (4, r"\p{L}"),
    (2, r"\p{Ll}"),
    (3, r"\p{Lu}\p{Lt}"),
    (6, r"\p{N}"),
    (5, r"\p{Nd}"),
    (7, r"\p{P}"),
    (8, r"\p{S}\p{GCB=Prepend}"),
    (1, r"\p{Han}&&[\p{L}\p{Nl}]"),
    (9, r"\p{Extended_Pictographic}"),
    (10, r"\p{Regional_Indicator}"),
    (12, r"\p{Cf}--\p{GCB=Prepend}"),
    (11, r"\p{M}\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}\p{GCB=V}\p{GCB=T}"),
    (13, r"\p{White_Space}\p{Cc}"),
    (14, r"\n\r\v\f\x85\u2028\u2029"),
]
CHINESE_PUNCTUATION = "，；：？！（）"
SAME_PUNCTUATION = dict(zip("’ʼ「」『』・‧•･‐‑−｡､", "''“”‘'····---。、", strict=True))


def simplified() -> dict[str, str]:
    """Each Traditional or variant character's Simplified form. No target is itself mapped."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for line in lines("zh/lex-cedict/cedict.txt.xz"):
        if not line.startswith("#"):
            for old, new in zip(*line.split()[:2], strict=False):
                votes[old][new] += 1
    forms = {}
    for char, field, value in (line.split("\t") for line in lines("zh/unihan/unihan.tsv.xz")):
        if field == "kSimplifiedVariant" and char not in votes:
            first = value.split()[0]
            forms[char] = chr(int(first[2:], 16)) if first.startswith("U+") else first
    for old, counts in votes.items():
        # 著 is 着 in some words and stays in others. One form for both keeps the two scripts alike.
        others = [(count, new) for new, count in counts.items() if new != old]
        if others and 4 * max(others)[0] >= counts[old] and (max(others)[0] > 1 or not counts[old]):
            forms[old] = max(others)[1]
    forms |= {"妳": "你", "牠": "它", "祂": "他"}  # pronouns that Simplified text does not tell apart
    forms |= {"宁": "宁", "夥": "伙", "諮": "咨", "菸": "烟", "蒐": "搜"}  # where headwords mislead about use
    han = regex.compile(r"\p{Han}")
    forms = {old: new for old, new in forms.items() if old != new and han.match(old) and han.match(new)}
    for old, new in sorted(forms.items()):
        if forms.get(new) == old:
            del forms[new if votes[new][new] >= votes[old][old] else old]
    for old in forms:
        while forms[old] in forms:
            forms[old] = forms[forms[old]]
    return forms


def main() -> None:
    everything = "".join(map(chr, range(0x110000)))
    classes = np.zeros(len(everything), np.uint32)
    for number, members in CLASSES:
        for run in regex.finditer(f"(?V1)[{members}]+", everything):
            classes[run.start() : run.end()] = number

    forms = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    forms = {old: new for old, new in forms.items() if old not in CHINESE_PUNCTUATION}
    forms |= {char: str(unicodedata.decimal(char)) for char in everything if char.isdecimal()}
    forms |= SAME_PUNCTUATION | {"￥": "¥", "￡": "£"} | (han := simplified())
    for code in (*range(0x2F00, 0x2FD6), *range(0xF900, 0xFADA)):  # radicals and duplicates, common in PDFs
        usual = unicodedata.normalize("NFKC", chr(code))
        forms[chr(code)] = han.get(usual, usual)

    codes = np.arange(len(everything), dtype=np.uint32)
    plain = codes.copy()
    plain[[ord(old) for old in forms]] = [ord(new) for new in forms.values()]
    shifts = (classes[plain] << 24 | plain) - codes
    starts = np.flatnonzero(np.diff(shifts, prepend=1))
    runs = {"shifts": shifts[starts], "lengths": np.diff(starts, append=len(shifts)).astype(np.int32)}
    sources = ["Unicode Character Database and Unihan (Unicode licence)", "CC-CEDICT (CC BY-SA 4.0)"]
    modelfile.write(MODELS / "characters.wenmai", {"sources": sources}, runs)


if __name__ == "__main__":
    main()
