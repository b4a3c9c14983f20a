"""Stock features for English and other languages written with letters and spaces."""

from wenmai.labelling.settings import Settings
from wenmai.labelling.stock.kit import Kit
from wenmai.labelling.templates import window

_SPELLING = [
    "word[0]",
    *window("norm[0]", -2, 2),
    *window("shape[0]", -2, 2),
    "longshape[0]",
    *(f"prefix{n}[0]" for n in (1, 2, 3, 4)),
    *(f"suffix{n}[0]" for n in (1, 2, 4)),
    *window("suffix3[0]", -1, 1),
    *window("norm[0] norm[1]", -1, 0),
    *window("shape[0] shape[1]", -1, 0),
    "shape[0] style[0]",
]
_GENERIC = [*window("lower.{}[0]", -1, 1), "phrase.{}[0]"]

TAGS = Kit(_SPELLING, _GENERIC, Settings(), "en/lexicon")
ENTITIES = Kit(_SPELLING, _GENERIC, Settings(), "en/lexicon")
