"""Build the Chinese segmenter, and score it on GCDT's dev splits. This takes a few minutes.

There is little annotated text in the GCDT standard, so a slow teacher learns from it how far to trust
each dictionary, and then cuts ten million characters of raw text. The bundled model is a fast student of
that text and of the annotated text, with a lexicon that records how the teacher treats each word.
"""

from corpora import MODELS
from zh_seg_evidence import evidence
from zh_seg_rules import Rules
from zh_seg_teacher import annotated, teach
from zh_seg_text import raw_sentences, renamed
from zh_seg_usage import distilled

from wenmai import Corpus, Segmenter
from wenmai.segment.stock import FAST
from wenmai.text.characters import fold

GCDT = ["gcdt-wiki", "gcdt-academic"]
SOURCES = [
    ("GCDT: Wikipedia, Wikinews and academic genres", "Apache-2.0 (annotations)", "Peng, Liu and Zeldes"),
    ("UD Chinese GSDSimp", "CC BY-SA 4.0", "Google's annotators; Qi and Yasuoka"),
    ("Universal NER Chinese GSDSimp", "CC BY-SA 4.0", "Universal NER volunteers"),
    ("jieba's dictionary", "MIT", "jieba's authors"),
    ("CC-CEDICT", "CC BY-SA 4.0", "its contributors"),
    ("THUOCL", "MIT", "Tsinghua University NLP Lab"),
    ("Rime pinyin-simp", "Apache-2.0", "its authors"),
    (
        "wordfreq",
        "CC BY-SA 4.0",
        "Robyn Speer, from Wikipedia, SUBTLEX, OpenSubtitles, Google Books and more",
    ),
    ("Chinese Wikipedia, with CMRC 2018, DRCD, XQuAD and CPP", "CC BY-SA 3.0 and 4.0", "model-labelled"),
    ("Tatoeba", "CC BY 2.0 FR", "model-labelled"),
    ("PRC laws and government work reports; Lu Xun's works; HowToCook", "public domain", "model-labelled"),
    ("Python's documentation", "CC0", "model-labelled"),
    ("Dive into Deep Learning", "Apache-2.0", "model-labelled"),
    ("The Debian Administrator's Handbook", "CC BY-SA 3.0", "model-labelled"),
    ("CSL titles and abstracts", "Apache-2.0", "model-labelled"),
    ("CSCD-NS, dev split", "MIT", "model-labelled"),
]


def build() -> Segmenter:
    """The bundled model."""
    gold = [words for name in GCDT for words in annotated(f"{name}/train")]
    raw = [fold(sentence) for sentence in raw_sentences()]
    rows = evidence("\n".join(raw))
    teacher, gsd = teach(gold, rows, raw)
    rules = Rules(rows)
    taught = [rules(teacher(sentence)) for sentence in raw]
    student = Segmenter.train(
        gold,
        auxiliary=[Corpus(gsd), Corpus(taught, share=0.5), Corpus(renamed(taught, rows))],
        templates=FAST,
        lexicon=distilled(teacher, rules, taught, rows),
        bundled_lexicon=False,
        epochs=8,
        dropout=0.15,
        margin=0,
        l2=1,
        most_features=60_000,
        threads=1,
    )
    scores = {
        f"{name} dev F1": round(100 * student.evaluate(annotated(f"{name}/dev")).f1, 1) for name in GCDT
    }
    return student.described(name="zh/segmenter", licence="CC BY-SA 4.0", sources=SOURCES, scores=scores)


if __name__ == "__main__":
    segmenter = build()
    (MODELS / "zh").mkdir(exist_ok=True)
    segmenter.save(MODELS / "zh" / "segmenter.wenmai")
    print(segmenter.info()["scores"])
