"""The names of parts of speech: Universal Dependencies', the Penn Treebank's and WordNet's."""

from wenmai.core.errors import InputError

_PENN = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD LS",
    "PART": "POS TO",
    "PRON": "PRP PRP$ WP WP$ EX",
    "PROPN": "NNP NNPS",
    "PUNCT": ". , : ( ) `` '' \" -LRB- -RRB- HYPH NFP",
    "SCONJ": "",
    "SYM": "$ #",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "X": "FW ADD GW XX",
}
_WORDNET = {"N": "NOUN", "V": "VERB", "A": "ADJ", "S": "ADJ", "R": "ADV"}
_NAMES = {
    **{pos: (pos, "") for pos in _PENN},
    **{letter: (pos, "") for letter, pos in _WORDNET.items()},
    **{tag: (pos, tag) for pos, tags in _PENN.items() for tag in tags.split()},
}
UNIVERSAL = frozenset(_PENN)

# The Penn tags that say whether a word is its own lemma.
PLAIN = frozenset({"NN", "NNP", "VB", "VBP", "JJ", "RB"})
INFLECTED = frozenset({"NNS", "NNPS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS"})


def is_part_of_speech(name: str) -> bool:
    """Whether `part_of_speech` knows the name."""
    return name.upper() in _NAMES


def part_of_speech(name: str) -> tuple[str, str]:
    """The UPOS tag that a name in any case stands for, and its Penn tag, or "" if it is not one."""
    if not isinstance(name, str) or not is_part_of_speech(name):
        raise InputError(
            f"{name!r:.40} is not a part of speech: use a UPOS tag ({' '.join(_PENN)}), "
            "a Penn tag such as VBD, or n, v, a or r"
        )
    return _NAMES[name.upper()]
