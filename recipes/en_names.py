"""A gazetteer of English names, typed PER, LOC, ORG or MISC without the labels of uner-ewt.

Seeds come from the other entity corpora, the first sentences of Wikipedia's articles and CC-CEDICT's
glosses. A logistic regression learns from the seeds what the words of each type of name, and its
neighbours all over the text, look like. It then types every other run of capitalised words.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from corpora import lines
from en_text import cached, table, text, tokens
from regression import logistic
from scipy import sparse, special

from wenmai.text.characters import fold

TYPES = ["PER", "LOC", "ORG", "MISC"]
LABELLED = [
    "docred-ner/dev",
    "docred-ner/test",
    "crossner/train",
    "masc-ner/train",
    "wnut17/train",
    "btc/all",
]
LABELS = {
    "PER": "PER person politician scientist researcher writer musicalartist",
    "LOC": "LOC location country",
    "ORG": "ORG organisation corporation group band politicalparty university",
    "MISC": "MISC TIME DATE product creative-work album award book election event poem song programlang",
}
# The nouns that a definition of each type of name has at its head.
HEADS = {
    "PER": "surname actor actress singer writer poet politician footballer player philosopher president "
    "novelist scientist physicist mathematician painter composer emperor director author leader artist",
    "LOC": "city town village county district province state capital island islands river lake mountain "
    "country region municipality commune suburb neighborhood prefecture township community port park "
    "airport bay desert peninsula settlement locality hamlet street road building",
    "ORG": "company corporation organization organisation manufacturer airline bank university college "
    "party agency band club team firm association institute brand maker retailer charity business "
    "conglomerate newspaper publisher society union chain startup school",
    "MISC": "film album song novel book series game genus species family language festival award "
    "tournament championship season election software ship aircraft play opera dynasty single system",
}
TYPE_OF_LABEL = {label: kind for kind, labels in LABELS.items() for label in labels.split()}
TYPE_OF_HEAD = {head: kind for kind, heads in HEADS.items() for head in heads.split()}
JOINERS = {"of", "&", "de", "da", "del", "van", "von", "der", "al", "bin", "la", "-"}
TITLES = {"mr.", "mrs.", "ms.", "dr.", "mr", "mrs", "miss", "dr", "sir", "president", "professor", "the"}

NAME = r"(?:The )?(?P<name>[A-Z][\w.'&-]*(?: (?:[A-Z][\w.'&-]*|of|and|for|the|de|van|von|&)){0,6})"
ARTICLE = re.compile(NAME + r"(?: \((?P<aside>[^)]*)\))?(?:, [^,]*,)? (?:is|was|are|were) (?P<rest>.*)")
GLOSS = re.compile(NAME + r"(?: \((?P<aside>[^)]*)\))?(?:, (?P<rest>.*)|$)")
LIFE = re.compile(r"\bborn\b|\bdied\b|\d{4} ?[–-] ?(?:\w+ \w+,? )?\d{4}|\d{4}-$")
HEAD_END = re.compile(r"[,.;]| (?:in|of|on|at|by|for|from|that|which|who|with|and|\w+ed)\b")


@cached
def names() -> dict[str, tuple[str, int]]:
    """The type of each name and how often it was met, by its key. A doubtful word's type ends in `?`."""
    votes = seeds()
    neighbours, counts = mentions(text()["edited"])
    keys = sorted(votes.keys() | neighbours.keys())
    features = _matrix(_features(key, neighbours.get(key, Counter())) for key in keys)
    given = np.array([[votes.get(key, Counter())[kind] for kind in TYPES] for key in keys], np.float32)
    known = np.flatnonzero(given.any(axis=1))
    weights = logistic(features[known], given[known] / given[known].sum(axis=1, keepdims=True), 0.5)
    guesses = special.softmax(features @ weights, axis=1)
    belief = given + 1.5 * guesses  # the regression can overrule one stray label, but not two
    belief /= belief.sum(axis=1, keepdims=True)
    return {
        key: (
            TYPES[row.argmax()] + "?" * bool(" " not in key and row.max() < 0.75),
            counts[key] + (key in votes),
        )
        for key, row in zip(keys, belief, strict=True)
        if " " not in key or row.max() >= (0.5 if key in votes or counts[key] >= 3 else 0.8)
    }


def seeds() -> dict[str, Counter[str]]:
    """How often each name is given each type."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for words, kind in (*_labelled(), *_defined()):
        while words and words[0].lower() in {"the", "@", "#"}:
            words = words[1:]
        if words and words[0][0].isupper():
            votes[fold(" ".join(words))][kind] += 1
    return dict(votes)


def _labelled() -> Iterator[tuple[list[str], str]]:
    for name in LABELLED:
        for rows in table(f"{name}.bio"):
            for start, (_, tag, *_) in enumerate(rows):
                if tag.startswith("B-") and tag[2:] in TYPE_OF_LABEL and rows[start - 1][0] != "@":
                    end = start + 1
                    while end < len(rows) and rows[end][1].startswith("I-"):
                        end += 1
                    yield [row[0] for row in rows[start:end]], TYPE_OF_LABEL[tag[2:]]


def _defined() -> Iterator[tuple[list[str], str]]:
    """Names from definitions such as "Innsbruck, city in Austria"."""
    wikipedia = lines("en/raw-wikipedia/train.txt.xz")
    openings = [line for before, line in zip(["", *wikipedia], wikipedia, strict=False) if not before]
    proper = [line for line in lines("zh/lex-cedict/cedict.txt.xz") if re.match(r"\S+ \S+ \[[A-Z]", line)]
    glosses = [gloss for line in proper for gloss in line.split("/")[1:-1]]
    for match in filter(None, (*map(ARTICLE.match, openings), *map(GLOSS.match, glosses))):
        aside = match["aside"] or ""
        head = HEAD_END.split(match["rest"] or aside)[0].rpartition(" ")[2]
        kind = TYPE_OF_HEAD.get(head) or ("PER" if LIFE.search(aside) else None)
        if kind:
            yield tokens(match["name"]), kind
    for gloss in glosses:
        if match := re.fullmatch(r"([A-Z][a-z]+) \((?:\w+ )?(?:sur)?name\)", gloss):
            yield [match[1]], "PER"


def mentions(sentences: Iterable[list[str]]) -> tuple[dict[str, Counter[str]], Counter[str]]:
    """The neighbours of each run of capitalised words in mid-sentence, and how often it occurs."""
    neighbours: defaultdict[str, Counter[str]] = defaultdict(Counter)
    counts: Counter[str] = Counter()
    sentences = list(sentences)
    lower = Counter(word for words in sentences for word in words if word.islower())
    for words in sentences:
        for start, end in _runs(words):
            while start < end and (words[start].lower() in TITLES or not words[start][0].isupper()):
                start += 1
            if 0 < end - start <= 6 and (start or lower[words[0].lower()] < 3):
                key = fold(" ".join(words[start:end]))
                a, b = ["", "", *words[max(start - 2, 0) : start]][-2:]
                c, d = [*words[end : end + 2], "", ""][:2]
                seen = f"<{b}\n<<{a} {b}\n<_{a}\n>{c}\n>>{c} {d}\n>_{d}\n<>{b} {c}".lower()
                neighbours[key].update(seen.split("\n"))
                counts[key] += 1
    return dict(neighbours), counts


def _runs(words: list[str]) -> Iterator[tuple[int, int]]:
    start = end = 0
    for i, word in enumerate([*words, "."]):
        if word[0].isupper() and word != "I":
            start, end = start if end > start else i, i + 1
        elif end > start and not (word in JOINERS and i == end):
            yield start, end
            start = end


def _features(key: str, neighbours: Counter[str]) -> dict[str, float]:
    words = key.split()
    length = min(len(words), 3)
    own = [f"length {length}", f"first {length > 1} {words[0]}", f"last {length > 1} {words[-1]}"]
    own += [f"has {word}" for word in words] + [f"ends {length > 1} {key[-n:]}" for n in (2, 3, 4)]
    total = neighbours.total() / 7
    return dict.fromkeys(own, 1.0) | {name: (n / (total + 2)) ** 0.5 for name, n in neighbours.items()}


def _matrix(rows: Iterable[dict[str, float]]) -> sparse.csr_array:
    """Rows of named features as a matrix, without the features that fewer than three rows have."""
    ids: dict[str, int] = {}
    columns, values, ends = [], [], [0]
    for row in rows:
        columns += [ids.setdefault(name, len(ids)) for name in row]
        values += row.values()
        ends.append(len(values))
    return sparse.csr_array((np.array(values, np.float32), columns, ends))[:, np.bincount(columns) >= 3]
