"""The teacher: a slow segmenter that sees all the evidence, trained on the annotated text."""

from clusters import cluster
from corpora import lines
from zh_seg_evidence import Rows
from zh_seg_gsd import converted_gsd
from zh_seg_rules import Sentences

from wenmai import Corpus, Lexicon, Segmenter
from wenmai.labelling.templates import attributes_of, window

BRACKETS = {"-LSB-": "[", "-RSB-": "]"}
OF_CHARACTERS = [
    "alone",
    "opens",
    "family",
    "given",
    "foreign",
    "suffix",
    "prefix",
    "surname",
    "tag",
    "cost",
    "c64",
]
OF_WORDS = [
    *("jieba", "rime", "wordfreq", "tag", "cedict", "thuocl", "cost", "lists"),
    *("variety", "freedom", "cohesion", "parts"),
    *("lists cohesion", "split cedict", "split tag", "split lists", "variety freedom"),
]
TEMPLATES = [
    *window("char[0]", -2, 2),
    *window("type[0]", -2, 2),
    *window("char[0] char[1]", -2, 1),
    *window("type[0] char[1]", -1, 0),
    *window("char[0] type[1]", -1, 0),
    "char[-1] char[1]",
    "type[-1] type[0] type[1]",
    *(t for column in OF_CHARACTERS for t in window(f"char.{column}[0]", -1, 1)),
    *window("char.tag[0] char.tag[1]", -1, 0),
    *window("char.alone[0] char.alone[1]", -1, 0),
    *window("char.foreign[0] char.foreign[1]", -2, 1),
    *window("char.family[0] char.given[1] char.given[2]", -2, 0),
    *(
        template
        for n in (2, 3, 4)
        for columns in OF_WORDS
        for template in window(" ".join(f"word{n}.{column}[0]" for column in columns.split()), -n, 0)
    ),
    *(t for n in (2, 3) for end in ("head", "tail") for t in window(f"word{n}.{end}[0]", -n, 0)),
    *(t for n in (2, 3, 4) for size in (64, 256) for t in window(f"word{n}.c{size}[0]", -n, 1)),
    *window("word2.tag[0] char[2]", -3, -1),
    *window("word2.c64[0] char.c64[2]", -3, -1),
    *window("char[0] word2.tag[1]", -1, 0),
    *window("word2.cost[0] word2.cost[1]", -2, 0),
    *(f"long[0] long.{column}[0]" for column in ("cedict", "tag", "lists", "split")),
    *(t for c in ("tag", "cost", "lists", "cedict", "split") for t in window(f"path[0] path.{c}[0]", -1, 1)),
    *window("path[0] char[0]", -1, 1),
    *window("path[0] path[1] path[2]", -2, 0),
    *window("path[0] path.tag[0] path[1] path.tag[1]", -1, 0),
    *(t for c in ("tag", "c64") for t in window(f"path[0] path.{c}[0] char[1] path[1]", -1, 0)),
    *(t for c in ("tag", "c64") for t in window(f"path[0] char[0] path[1] path.{c}[1]", -1, 0)),
]


def annotated(name: str) -> Sentences:
    """A file of space-separated words, such as `gcdt-wiki/train`, with its brackets unescaped."""
    rows = map(str.split, lines(f"zh/{name}.txt.xz"))
    return [[BRACKETS.get(word, word) for word in words] for words in rows if words]


def teach(gold: Sentences, rows: Rows, raw: list[str]) -> tuple[Segmenter, Sentences]:
    """The teacher, and GSD in its standard. It adds word classes to the rows."""
    first = _train(gold, rows, [])
    gsd = converted_gsd(first, gold, rows)
    for word, classes in cluster(map(first, raw), (64, 256), min_count=4, max_words=70_000).items():
        if word in rows:
            rows[word] |= classes
    return _train(gold, rows, [Corpus(gsd, weight=0.6)]), gsd


def _train(gold: Sentences, rows: Rows, auxiliary: list[Corpus[Sentences]]) -> Segmenter:
    lexicon = Lexicon.from_entries(rows)
    known = {"", *lexicon.columns}
    templates = [t for t in TEMPLATES if {name.partition(".")[2] for name in attributes_of([t])} <= known]
    return Segmenter.train(
        gold,
        templates=templates,
        lexicon=lexicon,
        bundled_lexicon=False,
        auxiliary=auxiliary,
        epochs=15,
        margin=1,
        dropout=0.3,
        threads=1,
    )
