"""Stock features for Chinese words, and for Chinese text given one character a token."""

from wenmai.labelling.settings import Settings
from wenmai.labelling.stock.kit import Kit
from wenmai.labelling.templates import window

_SPELLING = [
    *window("norm[0]", -2, 2),
    *window("shape[0] length[0]", -1, 1),
    *window("prefix1[0]", -1, 1),
    *window("suffix1[0]", -1, 1),
    "prefix2[0]",
    "suffix2[0]",
    *window("norm[0] norm[1]", -1, 0),
]
_GENERIC = [*window("lower.{}[0]", -1, 1), "phrase.{}[0]"]

TAGS = Kit(_SPELLING, _GENERIC, Settings(), "zh/lexicon")
ENTITIES = Kit(_SPELLING, _GENERIC, Settings(), "zh/lexicon")
CHARACTERS = Kit(
    [
        *window("norm[0]", -2, 2),
        *window("shape[0]", -1, 1),
        *window("norm[0] norm[1]", -2, 1),
        "norm[-1] norm[1]",
    ],
    [*_GENERIC, *window("starts.{}[0]", -1, 1), *window("ends.{}[0]", -1, 1)],
    Settings(),
    "zh/lexicon",
)
