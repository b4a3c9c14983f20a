"""Stock features for segmentation. The attributes are described in `attributes`."""

from wenmai.labelling.settings import Settings
from wenmai.labelling.stock.kit import Kit
from wenmai.labelling.templates import window

KIT = Kit(
    [
        *window("char[0]", -2, 2),
        *window("type[0]", -2, 2),
        *window("char[0] char[1]", -2, 1),
        "char[-1] char[1]",
        "type[-1] type[0] type[1]",
    ],
    [
        *window("char.{}[0]", -1, 1),
        *window("word2.{}[0]", -2, 1),
        *window("word3.{}[0]", -3, 0),
        *window("word4.{}[0]", -3, 0),
        "long[0] long.{}[0]",
        *window("path[0] path.{}[0]", -1, 1),
    ],
    Settings(),
    "zh/segmenter",
)
