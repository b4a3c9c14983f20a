"""Build the English tagger, after en_lexicon.py, and score it. Its settings were chosen on dev.

A slow *teacher* with many features that join words learns UPOS from EWT, GUM and MASC, and labels raw
text. The bundled tagger has few such features, and learns from all four. A second CRF then picks each
word's Penn tag. It learns from the UPOS of taggers that never saw the sentence, and so how far to trust it.
"""

import random
from itertools import cycle

import en_words
from corpora import MODELS
from en_text import Item, table, text, treebank, typeset

import wenmai
from wenmai import Corpus, Tagger
from wenmai.core.model import write
from wenmai.labelling.stock.alphabetic import TAGS
from wenmai.labelling.templates import window

Sentences = list[list[Item]]

TREEBANKS = ["ud-ewt", "ud-gum-open"]
SOURCES = [
    (
        "UD English EWT",
        "CC BY-SA 4.0",
        "Penn tags by the LDC; UPOS converted and corrected by its maintainers",
    ),
    (
        "GUM, open genres",
        "CC BY 4.0; texts CC BY, CC BY-SA or public domain",
        "Penn tags by Georgetown University students; UPOS converted",
    ),
    ("MASC", "CC BY 3.0 US", "Penn tags by the Penn Treebank project; UPOS model-labelled"),
]
MASC_TAGS = {"-LSB-": "-LRB-", "-RSB-": "-RRB-", "BES": "VBZ", "HVS": "VBZ", "'": "''"}
EMOJI = [*range(0x1F440, 0x1F4A0), *range(0x1F600, 0x1F650)]
FOLDS = 5
KNOWN_WORDS = 20_000

COARSE = [
    *TAGS.templates,
    *window("shape[0]", -2, 2),
    *window("suffix2[0]", -1, 1),
    *window("lower.c256[0]", -2, 2),
    *window("lower.wordnet_best[0]", -1, 1),
    *(t for column in ("guess", "caps", "part") for t in window(f"lower.{column}[0] shape[0]", -1, 1)),
    *(f"lower.{column}[0] shape[0]" for column in ("capital", "frequency", "c256", "wordnet")),
    "prefix4[0]",
    "suffix5[0]",
    "suffix2[0] shape[0]",
    "length[0] shape[0]",
    "lower.wordnet[0] lower.guess[0]",
    "tail.guess[0] lower.frequency[0]",
    "head.guess[0] suffix2[0]",
]
TEACHER = [
    *COARSE,
    *window("shape[0] shape[1] shape[2]", -2, 0),
    *window("lower.c64[0]", -3, 4),
    *window("lower.c64[0] lower.c64[1]", -2, 1),
    *window("lower.guess[0] lower.guess[1]", -1, 0),
    *(f"norm[0] lower.guess[{offset}]" for offset in (-2, 2, 3)),
    *(f"lower.guess[0] norm[{offset}]" for offset in (-1, 1)),
    "lower.guess[-1] lower.guess[1]",
    "norm[-2] norm[0]",
    "norm[0] lower.c64[1]",
    "norm[0] lower.wordnet_best[1] lower.wordnet_best[2]",
    "shape[-1] shape[0] lower.caps[0] style[0]",
    "phrase.name[0] shape[0]",
]
FINE = [
    *window("norm[0]", -2, 2),
    *window("norm[0] norm[1]", -1, 0),
    *window("shape[0]", -2, 2),
    *window("lower.guess[0]", -2, 2),
    *window("lower.c64[0]", -2, 2),
    *window("lower.c256[0]", -1, 1),
    *(f"{name}[0]" for name in ("word", "longshape", "prefix4", "suffix1", "suffix2", "suffix3")),
    *(f"lower.{column}[0] shape[0]" for column in ("c1024", "caps", "name", "scowl", "wordnet")),
    *window("column1[0]", -2, 2),
    *window("column1[0] column1[1]", -1, 0),
    *(f"{name} column1[0]" for name in ("norm[0]", "lower.guess[0]", "norm[-2]", "norm[-3]")),
]


def build() -> Tagger:
    """The bundled model."""
    ewt, gum = (tagged(f"{name}/train") for name in TREEBANKS)
    altered = typeset(ewt) + posts(ewt)
    masc = with_upos(masc_tags(), Tagger.train(pick(ewt + gum, 0, 2, 1)))

    gold, other = pick(ewt + altered + gum, 0, 1), Corpus(pick(masc, 0, 1), "masc", share=0.7)
    teacher = Tagger.train(gold, templates=TEACHER, auxiliary=[other], epochs=8)
    raw = raw_sentences()
    taught = [list(zip(*pair, strict=True)) for pair in zip(raw, teacher.batch(raw), strict=True)]
    coarse = Tagger.train(
        gold,
        templates=COARSE,
        auxiliary=[
            other,
            Corpus(taught, weight=0.5, share=0.4),
            Corpus(headlines(gold), weight=0.3, share=0.5),
        ],
        epochs=10,
        most_features=45_000,
    )
    ewt, gum, masc = jackknifed(ewt, gum, masc)
    # The three treebanks tag dashes, slashes and particles differently. EWT's way is kept.
    others = [Corpus(gum, "gum"), Corpus(masc, "masc", share=0.5)]
    fine = Tagger.train(
        ewt + typeset(ewt), templates=FINE, auxiliary=others, epochs=8, most_features=15_000, l1=0.02
    )
    return trimmed(coarse).with_fine(trimmed(fine))


def tagged(name: str) -> Sentences:
    """A treebank's words, each with its UPOS and Penn tag."""
    return [[(row[1], row[3], row[4]) for row in rows] for rows in treebank(name)]


def masc_tags() -> Sentences:
    """MASC's words with EWT's Penn tags, less the sentences that have an unintelligible word."""
    sentences = []
    for rows in table("masc-pos/train.tsv"):
        quotes = cycle(["``", "''"])
        tags = [next(quotes) if tag == '"' else MASC_TAGS.get(tag, tag) for _, tag in rows]
        tags[-1] = "''" if tags[-1] == "``" else tags[-1]
        if "XX" not in tags:
            sentences.append([(row[0], tag) for row, tag in zip(rows, tags, strict=True)])
    return sentences


def with_upos(sentences: Sentences, converter: Tagger) -> Sentences:
    """Put a model-labelled UPOS between each word and its Penn tag."""
    return [
        [(word, upos, tag) for (word, tag), upos in zip(sentence, converter(sentence), strict=True)]
        for sentence in sentences
    ]


def raw_sentences() -> list[list[str]]:
    """A sample of the edited text, and the informal text that has not been put in lower case."""
    edited, informal = ([words for words in part if 3 < len(words) < 50] for part in text().values())
    return random.Random(0).sample(edited, 50_000) + [w for w in informal if not "".join(w).islower()]


def posts(sentences: Sentences) -> Sentences:
    """Some short sentences with a user name or an emoji added: the treebanks are too old to have any."""
    chance = random.Random(0)
    names = sorted({word for s in sentences for word, upos, _ in s if upos == "PROPN" and word.isalpha()})
    result = []
    for sentence in chance.sample([s for s in sentences if len(s) < 15], 800):
        name = chance.choice([str, str.lower])("".join(chance.sample(names, chance.randint(1, 2))))
        user = f"@{name}{chance.choice(['', '', '_', '_uk', '7', '1984', '_23'])}", "PROPN", "NNP"
        emoji = chr(chance.choice(EMOJI)), "SYM", "NFP"
        place = chance.choice([0, len(sentence), len(sentence), chance.randrange(len(sentence))])
        result.append([*sentence[:place], chance.choice([user, emoji]), *sentence[place:]])
    return result


def headlines(sentences: Sentences) -> Sentences:
    """The short clauses as if they were headlines, whose capitals do not mark names."""
    return [
        [(word[0].upper() + word[1:] if word.isalpha() else word, upos) for word, upos in sentence[:-1]]
        for sentence in sentences
        if 5 < len(sentence) < 14 and sentence[-1][0] == "." and any(upos == "VERB" for _, upos in sentence)
    ]


def jackknifed(ewt: Sentences, gum: Sentences, masc: Sentences) -> list[Sentences]:
    """The corpora with predicted UPOS. Folds are runs of sentences, so that few documents span two."""
    results: list[Sentences] = [[], [], []]
    for fold in range(FOLDS):
        rest = [s for part in (ewt, gum) for i, s in enumerate(part) if i // 100 % FOLDS != fold]
        tagger = Tagger.train(pick(rest, 0, 1), epochs=4)
        for part, result in zip((ewt, gum, masc), results, strict=True):
            for sentence in (s for i, s in enumerate(part) if i // 100 % FOLDS == fold):
                words, _, tags = zip(*sentence, strict=True)
                result.append(list(zip(words, tagger(words), tags, strict=True)))
    return results


def pick(sentences: Sentences, *fields: int) -> Sentences:
    """The sentences with only these fields of each word."""
    return [[tuple(item[k] for k in fields) for item in sentence] for sentence in sentences]


def trimmed(tagger: Tagger) -> Tagger:
    """The same tagger with fewer words worked out in advance, which makes it load sooner."""
    return Tagger(tagger.engine, tagger.lexicon, tagger.words[:KNOWN_WORDS], tagger.columns)


def scores(tagger: Tagger, split: str) -> dict[str, float]:
    """Percentages right on gold tokens. The lemmas are the bundled lemmatizer's, given the predicted tags."""
    lemmatizer, result = wenmai.load("en/lemmatizer"), {}
    for name in TREEBANKS:
        gold, predicted = [], []
        for rows in treebank(f"{name}/{split}"):
            words = [row[1] for row in rows]
            upos, tags = tagger(words), tagger.fine_tags(words)
            predicted += zip(lemmatizer.lemmas(words, upos, tags), upos, tags, strict=True)
            gold += (row[2:5] for row in rows)
        for k, measure in enumerate(("lemmas", "UPOS", "XPOS")):
            right = sum(a[k] == b[k] for a, b in zip(gold, predicted, strict=True))
            result[f"{name} {split} {measure}"] = round(100 * right / len(gold), 2)
    return result


if __name__ == "__main__":
    model = build()
    credited = {name for name, _, _ in SOURCES}
    model = model.described(
        name="en/tagger",
        licence="CC BY-SA 4.0",
        sources=SOURCES + [source for source in en_words.SOURCES if source[0] not in credited],
        scores=scores(model, "dev") | scores(model, "test"),
    )
    write(model, MODELS / "en" / "tagger.wenmai", shared=["en/lexicon"])
    print(model.info()["scores"])
