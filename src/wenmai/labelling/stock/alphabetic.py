"""Stock features for English and other languages written with letters and spaces.

A template that reads `lower.COLUMN` is left out when the lexicon lacks that column. The lexicon ignores
case, so whatever it says about names is joined with `shape`, which does not.
"""

from wenmai.labelling.settings import Settings
from wenmai.labelling.stock.kit import Kit
from wenmai.labelling.templates import window

_SHARED = [
    *window("norm[0]", -2, 2),
    *window("norm[0] norm[1]", -1, 0),
    "word[0]",
    *window("suffix3[0]", -1, 1),
    "shape[0] style[0]",
    "prefix3[0]",
    *window("lower.c64[0]", -2, 2),
    *window("lower.c256[0]", -1, 1),
    *window("lower.c1024[0]", -1, 1),
    "lower.scowl[0] shape[0]",
]
_GENERIC = [*window("lower.{}[0]", -1, 1), "phrase.{}[0]"]

TAGS = Kit(
    [
        *_SHARED,
        "longshape[0]",
        *window("shape[0]", -1, 1),
        *(f"{part}[0]" for part in ("prefix1", "prefix2", "suffix1", "suffix2", "suffix4")),
        *window("lower.guess[0]", -2, 2),
        *window("lower.wordnet[0]", -1, 1),
        "lower.wordnet_best[0]",
        "lower.caps[0] shape[0]",
        "lower.name[0] shape[0]",
        "norm[0] lower.guess[1]",
        "lower.guess[-1] norm[0]",
    ],
    _GENERIC,
    Settings(epochs=6, l2=0.5, dropout=0.15, margin=1.0),
    "en/lexicon",
    frozenset({"capital", "frequency", "part"}),
)
ENTITIES = Kit(
    [
        *_SHARED,
        *window("shape[0]", -2, 2),
        *window("shape[0] shape[1]", -1, 0),
        "suffix2[0]",
        "prefix4[0]",
        "norm[-1] shape[0]",
        *window("lower.guess[0] shape[0]", -1, 1),
        *window("lower.caps[0] shape[0]", -1, 1),
        *window("lower.name[0] shape[0]", -1, 1),
        *window("lower.part[0] shape[0]", -1, 1),
        "lower.name[0] lower.caps[0]",
        "lower.capital[0] shape[0]",
        "phrase.name[0]",
        "shape[-1] shape[0] lower.caps[0]",
    ],
    _GENERIC,
    Settings(epochs=7, l2=0.5, dropout=0.25, margin=3.0, rate=0.25),
    "en/lexicon",
    frozenset({"frequency", "wordnet", "wordnet_best"}),
)
