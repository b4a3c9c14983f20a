"""Build the English lemmatizer from EWT, GUM and WordNet, and score it on their dev splits."""

import wordnet
from corpora import MODELS, corpus, lines
from en_text import table

from wenmai.text.lemmatizer import Lemmatizer

TREEBANKS = ["ud-ewt", "ud-gum-open"]
SOURCES = [
    ("UD English EWT", "CC BY-SA 4.0", "automatic lemmas, corrected by its maintainers"),
    (
        "GUM, open genres",
        "CC BY 4.0; texts CC BY, CC BY-SA or public domain",
        "Georgetown University students",
    ),
    ("WordNet 3.0", "WordNet licence", "Princeton University"),
    ("SCOWL", "SCOWL licence", "Kevin Atkinson"),
]


def build() -> Lemmatizer:
    """The bundled model."""
    words, names = scowl("words", "contractions"), scowl("upper")
    # A treebank gives a misspelt word the lemma that was meant, which is wrong when the slip is a real word.
    sentences = [
        [
            example(row)
            for row in rows
            if row[0].isdigit() and not ("Typo=Yes" in row[5] and row[1].lower() in words)
        ]
        for name in TREEBANKS
        for rows in table(f"{name}/train.conllu")
    ]
    model = Lemmatizer.train(sentences, dictionary=dictionary(words, names))
    return model.described(name="en/lemmatizer", licence="CC BY-SA 4.0", sources=SOURCES)


def example(row: list[str]) -> tuple[str, str, str, str]:
    """The word, UPOS, lemma and Penn tag of a line of CoNLL-U."""
    return row[1], row[3], row[2], row[4]


def dictionary(words: set[str], names: set[str]) -> dict[tuple[str, str, str], int]:
    """WordNet's lemmas and irregular forms. Its index has no capitals, so SCOWL supplies them."""
    capital = {name.lower(): name for name in sorted(names) if name.lower() not in words}
    entries = {}
    for pos, counts in wordnet.lemmas().items():
        for key, count in counts.items():
            lemma = capital.get(key, key)
            if count or lemma in words or lemma in names:  # the rest are mostly species and compounds
                entries[lemma, pos, lemma] = count
    for pos, forms in wordnet.exceptions().items():
        entries |= {
            (form, pos, base): 0 for form, bases in forms.items() if form not in bases for base in bases
        }
    return entries


def scowl(*kinds: str) -> set[str]:
    """The words of some kinds of SCOWL list."""
    files = [file.name for kind in kinds for file in corpus("en/scowl").glob(f"*-{kind}.*")]
    return {word for file in files for word in lines(f"en/scowl/{file}")}


if __name__ == "__main__":
    lemmatizer = build()
    (MODELS / "en").mkdir(exist_ok=True)
    lemmatizer.save(MODELS / "en" / "lemmatizer.wenmai")
    for treebank in TREEBANKS:
        print(treebank, lemmatizer.evaluate(corpus(f"en/{treebank}/dev.conllu.xz")), sep="\n")
