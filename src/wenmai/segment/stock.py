"""Stock features for segmentation. The attributes are described in `attributes`.

The bundled lexicon gives a word's `cost` (minus the logarithm of its frequency), its `kind` (a rough part
of speech), how often it is `whole` and not a phrase, and how often it is `free` of the words around it.
It gives a character's tendency to stand `alone`, and its use in a `name`.
"""

from wenmai.labelling.settings import Settings
from wenmai.labelling.stock.kit import Kit
from wenmai.labelling.templates import window

_OF_WORDS = ("whole", "cost", "kind", "free", "whole cost", "whole kind", "whole cost free")

# All but the pairs of characters read a single record, and so cost almost nothing once compiled.
FAST = [
    *window("char[0]", -2, 2),
    *window("type[0]", -2, 2),
    *window("char[0] char[1]", -2, 1),
    *(t for column in ("kind", "cost", "alone", "name") for t in window(f"char.{column}[0]", -2, 2)),
    *(
        template
        for length, first in {2: -2, 3: -3, 4: -3}.items()
        for columns in _OF_WORDS
        for template in window(" ".join(f"word{length}.{c}[0]" for c in columns.split()), first, first + 3)
    ),
]

KIT = Kit(
    [
        *FAST,
        "char[-1] char[1]",
        *window("char[0] char[1] char[2]", -2, 0),
        "type[-1] type[0] type[1]",
        *window("char.name[0] char.name[1] char.name[2]", -2, 0),
        *window("word2.kind[0] char[2]", -3, -1),
        *window("char[0] word2.kind[1]", -1, 0),
        *window("word2.whole[0] char[2]", -3, -1),
        *window("char[0] word2.whole[1]", -1, 0),
        *window("type[0] char[1]", -1, 0),
        *window("char[0] type[1]", -1, 0),
        *window("path[0] char[0] path[1] char[1]", -1, 0),
        "edge char[0]",
        "long[0]",
        *window("path[0] char[0]", -1, 1),
        *window("path[0] path.kind[0]", -1, 1),
        *window("path[0] path.cost[0] path.whole[0]", -1, 1),
    ],
    [
        *window("char.{}[0]", -1, 1),
        *window("word2.{}[0]", -2, 1),
        *window("word3.{}[0]", -3, 0),
        *window("word4.{}[0]", -3, 0),
        "long[0] long.{}[0]",
        *window("path[0] path.{}[0]", -1, 1),
    ],
    Settings(dropout=0.25, margin=1.0),
    "zh/segmenter",
)
