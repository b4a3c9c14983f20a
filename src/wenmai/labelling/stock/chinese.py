"""Stock features for Chinese words, and for Chinese text given one character a token.

They read the columns of the bundled lexicon, which recipes/zh_lexicon.py describes. A pattern that reads two
positions costs a look-up for every word, so the kits for words have only four each.
"""

from wenmai.labelling.settings import Settings
from wenmai.labelling.stock.kit import Kit
from wenmai.labelling.templates import window

_WORD = [
    *window("norm[0]", -2, 2),
    *window("shape[0] length[0]", -1, 1),
    *window("prefix1[0]", -1, 1),
    *window("suffix1[0]", -1, 1),
    "prefix2[0]",
    "suffix2[0]",
    *window("lower.guess[0]", -2, 2),
    *window("lower.jieba[0]", -1, 1),
    *window("lower.c64[0]", -2, 2),
    *window("lower.c512[0]", -1, 1),
    "lower.listed[0]",
    "prefix1.role[0] length[0]",
    "suffix1.role[0] length[0]",
    "prefix1.letter[0]",
    "suffix1.letter[0]",
    "suffix1.guess[0] length[0]",
    *window("norm[0] norm[1]", -1, 0),
]
_GENERIC = [*window("lower.{}[0]", -1, 1), "phrase.{}[0]"]
_COLUMNS = frozenset({"c64", "c512", "guess", "jieba", "letter", "listed", "name", "role", "senses"})

TAGS = Kit(
    [
        *_WORD,
        *window("lower.name[0]", -1, 1),
        "lower.senses[0]",
        "head.guess[0]",
        "tail.guess[0]",
        *window("norm[0] lower.guess[1]", -1, 0),
        *window("lower.guess[0] norm[1]", -1, 0),
        *window("lower.guess[0] lower.guess[1]", -1, 0),
    ],
    _GENERIC,
    Settings(dropout=0.25, margin=1.5),
    "zh/lexicon",
    _COLUMNS,
)
ENTITIES = Kit(
    [
        *_WORD,
        *window("lower.name[0]", -2, 2),
        "head.name[0]",
        "tail.name[0]",
        "phrase.name[0]",
        *window("lower.name[0] lower.name[1]", -1, 0),
        *window("lower.name[0] norm[1]", -1, 0),
        *window("norm[0] lower.name[1]", -1, 0),
    ],
    _GENERIC,
    Settings(epochs=15, dropout=0.35, margin=2.5, rate=0.12),
    "zh/lexicon",
    _COLUMNS,
)
CHARACTERS = Kit(
    [
        *window("norm[0]", -2, 2),
        *window("shape[0]", -1, 1),
        *window("norm[0] norm[1]", -2, 1),
        "norm[-1] norm[1]",
        *window("lower.letter[0]", -2, 2),
        *window("lower.role[0]", -2, 2),
        *window("phrase.name[0]", -1, 1),
        *window("phrase.jieba[0]", -1, 1),
        *window("phrase.c512[0]", -1, 1),
        "phrase.listed[0]",
        *window("starts.name[0]", 0, 1),
        *window("ends.name[0]", -1, 0),
        *window("starts.c64[0]", 0, 1),
        *window("ends.c64[0]", -1, 0),
    ],
    [*_GENERIC, *window("starts.{}[0]", -1, 1), *window("ends.{}[0]", -1, 1)],
    Settings(dropout=0.2, margin=2.0),
    "zh/lexicon",
    _COLUMNS,
)
