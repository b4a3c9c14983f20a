"""Build the English entity recogniser, after en_tagger.py, and score it. Choices were made on dev.

UNER's guidelines are the standard. Its 7,000 names are few, and the lexicon has met them all, so altered
copies of its sentences teach the model what else it will see: other names, unknown words and lower case.
Five more corpora, each with its own standard, bring the contexts of Wikipedia, fiction and tweets.
"""

import random
from collections import defaultdict

import en_words
from corpora import MODELS, corpus
from en_names import TYPE_OF_LABEL
from en_text import Item, table, typeset

import wenmai
from wenmai import Corpus, EntityRecognizer
from wenmai.core.model import write
from wenmai.formats.bio import spans_of, tags_of
from wenmai.labelling.stock.alphabetic import ENTITIES
from wenmai.labelling.templates import window

Sentences = list[list[Item]]

SOURCES = [("Universal NER English EWT", "CC BY-SA 4.0", "three UNER annotators"), *en_words.SOURCES]
OTHERS = {
    "docred": ["docred-ner/dev", "docred-ner/test"],  # it has no other splits, and is never scored on
    "crossner": ["crossner/train"],
    "masc": ["masc-ner/train"],
    "wnut": ["wnut17/train"],
    "btc": ["btc/all"],
}
KNOWN_WORDS = 20_000

TEMPLATES = [
    *ENTITIES.templates,
    "longshape[0]",
    "lower.wordnet[0]",
    "lower.frequency[0] shape[0]",
    *window("lower.c256[0] shape[0]", -1, 1),
    *window("lower.part[0] lower.part[1] shape[0]", -1, 0),
    "lower.c1024[0] shape[0]",
    "norm[-1] lower.name[0] shape[0]",
    "lower.name[0] shape[0] norm[1]",
]


def build() -> EntityRecognizer:
    """The bundled model."""
    chance = random.Random(0)
    uner = read("uner-ewt/train")
    named = [sentence for sentence in uner if has_names(sentence)]
    others = {name: [s for file in files for s in converted(read(file))] for name, files in OTHERS.items()}
    edited = others["docred"] + others["crossner"] + others["masc"]
    auxiliary = [
        # The likeliest labelling misses more names than it invents. Fewer empty sentences even that out.
        Corpus([sentence for sentence in uner if not has_names(sentence)], weight=0.6),
        Corpus(renamed(named, named, chance) + renamed(named, edited, chance), weight=0.5, share=0.5),
        Corpus(disguised(uner, chance) + typeset(uner), weight=0.4),
        Corpus([[(word.lower(), tag) for word, tag in s] for s in named], weight=0.3, share=0.5),
    ]
    for name, sentences in others.items():
        kept = [sentence for sentence in sentences if has_names(sentence) or chance.random() < 0.3]
        auxiliary.append(Corpus(kept, name, weight=0.5, share=0.6))
    model = EntityRecognizer.train(
        named,
        templates=TEMPLATES,
        auxiliary=auxiliary,
        epochs=10,
        dropout=0.35,
        rate=0.15,
        most_features=30_000,
    )
    # Working out fewer words in advance makes the model load sooner.
    return EntityRecognizer(
        model.engine, model.lexicon, [w for w in model.words if w in model.lexicon][:KNOWN_WORDS]
    )


def read(name: str) -> Sentences:
    """A corpus's words and BIO tags."""
    return [[(row[0], row[1]) for row in rows] for rows in table(f"{name}.bio")]


def has_names(sentence: list[Item]) -> bool:
    """Whether the sentence mentions any entity."""
    return any(tag != "O" for _, tag in sentence)


def converted(sentences: Sentences) -> Sentences:
    """Another corpus with UNER's types, and without the mentions that UNER would not call names."""
    tagger, result = wenmai.load("en/tagger"), []
    for sentence in map(with_handles, sentences):
        words, spans = [word for word, _ in sentence], []
        tags = tagger.fine_tags(words)
        for start, end, label in spans_of(tag for _, tag in sentence):
            kind = TYPE_OF_LABEL.get(label, "MISC")
            nationality = kind == "LOC" and tags[start:end] in (["JJ"], ["NNPS"])  # Russian, Russians
            if kind != "MISC" and not nationality:
                spans.append((start, end, kind))
        result.append(list(zip(words, tags_of(spans, len(words)), strict=True)))
    return result


def with_handles(sentence: list[Item]) -> list[Item]:
    """Join `@` to the user name that follows it, as the tokenizer does. A user name is no entity."""
    result: list[Item] = []
    for word, tag in sentence:
        if result and result[-1][0] == "@" and result[-1][1] != "O":
            result[-1] = f"@{word}", "O"
        else:
            result.append((word, tag))
    return result


def renamed(sentences: Sentences, donors: Sentences, chance: random.Random) -> Sentences:
    """The sentences with each name replaced by one of its type from the donors (Dai and Adel, 2020)."""
    found = defaultdict(set)
    for sentence in donors:
        for start, end, kind in spans_of(tag for _, tag in sentence):
            found[kind].add(tuple(sentence[start:end]))
    names = {kind: sorted(items) for kind, items in found.items()}
    result = [list(sentence) for sentence in sentences]
    for sentence in result:
        for start, end, kind in reversed(spans_of(tag for _, tag in sentence)):
            sentence[start:end] = chance.choice(names[kind])
    return result


def disguised(sentences: Sentences, chance: random.Random) -> Sentences:
    """The sentences that have rare words, with a letter put into each so that the lexicon lacks it."""
    lexicon = wenmai.load("en/lexicon")

    def disguise(word: str) -> str:
        entry = lexicon[word]
        rare = entry and int(entry.get("frequency", 0)) <= 3 and "W" not in entry.get("scowl", "")
        if not (rare and word.isalpha() and len(word) > 2):
            return word
        letter, middle = chance.choice("aeioulnrst"), len(word) // 2
        return word[:middle] + (letter.upper() if word.isupper() else letter) + word[middle:]

    changed = [[(disguise(word), tag) for word, tag in sentence] for sentence in sentences]
    return [new for new, old in zip(changed, sentences, strict=True) if new != old]


def scores(model: EntityRecognizer) -> dict[str, float]:
    """Span F1 on gold tokens, as percentages."""
    reports = {split: model.evaluate(corpus(f"en/uner-ewt/{split}.bio.xz")) for split in ("dev", "test")}
    return {f"uner-ewt {split} F1": round(100 * report.f1, 2) for split, report in reports.items()}


if __name__ == "__main__":
    model = build()
    model = model.described(name="en/entities", licence="CC BY-SA 4.0", sources=SOURCES, scores=scores(model))
    write(model, MODELS / "en" / "entities.wenmai", shared=["en/lexicon"])
    print(model.info()["scores"])
