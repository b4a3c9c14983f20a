"""What the English tagger and recogniser know about a word before they see it in a sentence.

| Column | Value |
|---|---|
| `c64`, `c256`, `c1024` | distributional classes of the word in its usual case |
| `capital` | the middle class of its capitalised use, where it has both (Bush, May, Apple) |
| `caps` | how often it has a capital in mid-sentence, from 0 (never) to 5 (always) |
| `frequency` | half the binary logarithm of its count |
| `guess` | the Penn tags that a regression on its neighbours and ending expects, likeliest first |
| `wordnet`, `wordnet_best` | its readings in WordNet, inflections included, and the most used one |
| `scowl` | the SCOWL lists that hold it |
| `name` | PER, LOC, ORG or MISC, with `?` if in doubt; the only column of a phrase |
| `part` | the type of the longer names that hold it, and its usual place in them |
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

import clusters
import numpy as np
import wordnet
from corpora import corpus, lines
from en_names import names
from en_text import cached, table, text
from regression import logistic
from scipy import sparse, special

from wenmai.text.characters import fold

SOURCES = [
    ("Wikipedia", "CC BY-SA 3.0", "raw text"),
    ("Open American National Corpus", "free for any use", "raw text"),
    ("Project Gutenberg selections", "public domain", "raw text"),
    ("Movie reviews (Pang and Lee)", "CC BY 4.0", "text only"),
    ("SMS Spam Collection", "CC BY 4.0", "text only"),
    ("CLINC150", "CC BY 3.0", "text only"),
    ("BANKING77", "CC BY 4.0", "text only"),
    ("UD English EWT", "CC BY-SA 4.0", "text only"),
    ("GUM, open genres", "CC BY 4.0; texts CC BY, CC BY-SA or public domain", "text only"),
    ("MASC", "CC BY 3.0 US", "tags by the Penn Treebank project; entities by GATE, validated by hand"),
    ("Re-DocRED", "MIT; text CC BY-SA", "the DocRED annotators"),
    ("CrossNER", "MIT; text CC BY-SA", "its authors' annotators"),
    ("WNUT 2017", "CC BY 4.0", "crowd workers, adjudicated"),
    ("Broad Twitter Corpus", "CC BY 4.0", "experts and crowd workers"),
    ("WordNet 3.0", "WordNet licence", "Princeton University"),
    ("SCOWL", "SCOWL licence", "Kevin Atkinson"),
    ("CC-CEDICT", "CC BY-SA 4.0", "its contributors"),
]
MAX_WORDS = 150_000
FROM_TEXT = 115_000
INFLECTIONS = {
    "NOUN": {"s": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y"},
    "VERB": {"s": "s: ies:y es:", "ed": "ed:e ed: ied:y", "ing": "ing:e ing:"},
    "ADJ": {"er": "er: er:e ier:y", "est": "est: est:e iest:y"},
    "ADV": {},
}
Entries = dict[str, dict[str, str]]


def entries() -> Entries:
    """The columns of each word and phrase, by its key."""
    found, lists, met = distributions(), scowl_lists(), names()
    gazetteer = {name: kind for name, (kind, _) in met.items()}
    bases, irregular = wordnet.lemmas(), wordnet.exceptions()
    # A dictionary word that the text lacks is worth more than a string that it has twice.
    words = list(dict.fromkeys([*islice(found, FROM_TEXT), *lists]))[:MAX_WORDS]
    result = {word: found.get(word, {}) | readings(word, bases, irregular) for word in words}
    for column, values in {"scowl": lists, "name": gazetteer, "part": name_parts(gazetteer)}.items():
        for word, columns in result.items():
            if word in values and (column == "scowl" or columns.get("caps") != "0"):
                columns[column] = values[word]
    return result | {name: {"name": kind} for name, (kind, count) in met.items() if " " in name and count > 1}


@cached
def distributions() -> Entries:
    """The columns that come from raw text, the most frequent word first."""
    edited, informal = text().values()
    key_of = {word: fold(word) for word in {word for words in (*edited, *informal) for word in words}}
    lower, capital = case_counts(edited, key_of)
    # A word has two uses, "bush" and "^bush". Where its case means nothing, it takes the usual one.
    usual = {word: f"^{key}" if capital[key] > lower[key] else key for word, key in key_of.items()}
    for word, key in key_of.items():
        usual[word] = f"^{key}" if not lower[key] and word[0].isupper() and len(key) > 3 else usual[word]
    written = {word: f"^{key}" if word[0].isupper() else key for word, key in key_of.items()}
    sentences = (
        [usual[word] for word in words]
        if not trusted or shouts(words)
        else [usual[words[0]], *map(written.__getitem__, words[1:])]
        for trusted, part in ((True, edited), (False, informal))
        for words in part
    )
    uses, counts, vectors = clusters.embed(sentences)
    classes = clusters.classes(uses, counts, vectors)
    guesses = dict(zip(uses, guess_tags(uses, vectors, written), strict=True))
    count_of = Counter(dict(zip(uses, counts.tolist(), strict=True)))

    found: Entries = {}
    for key in dict.fromkeys(use.removeprefix("^") for use in uses if use.strip("^") and " " not in use):
        small, big = count_of[key], count_of[f"^{key}"]
        use = key if small >= 20 or small * 5 >= big else f"^{key}"
        found[key] = classes[use] | {"guess": guesses[use], "frequency": str((small + big).bit_length() // 2)}
        if use == key and big >= 3:
            found[key]["capital"] = classes[f"^{key}"]["c256"]
        if seen := lower[key] + capital[key]:
            share = (capital[key] + 0.1) / (seen + 0.2)
            found[key]["caps"] = str(sum(share > edge for edge in (0.03, 0.15, 0.5, 0.85, 0.97)))
    return found


def case_counts(sentences: list[list[str]], key_of: dict[str, str]) -> tuple[Counter[str], Counter[str]]:
    """How often each key occurs in mid-sentence in lower case, and with a capital."""
    lower: Counter[str] = Counter()
    capital: Counter[str] = Counter()
    for word, n in Counter(word for words in sentences if not shouts(words) for word in words[1:]).items():
        if word[0].isalpha():
            (capital if word[0].isupper() else lower)[key_of[word]] += n
    return lower, capital


def shouts(words: list[str]) -> bool:
    """Whether a sentence is a heading or all capitals, so that its case says nothing of its words."""
    return not any(map(str.islower, words))


def guess_tags(uses: list[str], vectors: np.ndarray, written: dict[str, str]) -> list[str]:
    """Each use's likely tags, from a regression fitted to the tags that MASC gives the uses in it."""
    tagged = Counter((written[w], tag) for rows in table("masc-pos/train.tsv") for w, tag in rows[1:])
    tags = sorted({tag for _, tag in tagged})
    row_of = {use: row for row, use in enumerate(uses)}
    targets = np.zeros((len(uses), len(tags)), np.float32)
    for (use, tag), n in tagged.items():
        if use in row_of:
            targets[row_of[use], tags.index(tag)] = n
    known = np.flatnonzero(targets.any(axis=1))
    blocks = [sparse.csr_array(3 * vectors)]
    for n in (0, 1, 2, 3):
        ending = np.unique([f"{use[:1] == '^'}{use[len(use) - n :]}" for use in uses], return_inverse=True)[1]
        block = sparse.csr_array((np.ones(len(uses), np.float32), ending, np.arange(len(uses) + 1)))
        blocks.append(block[:, block[known].sum(axis=0) >= 10])
    features = sparse.hstack(blocks, format="csr")
    weights = logistic(features[known], targets[known] / targets[known].sum(axis=1, keepdims=True), 1.0)
    chances = special.softmax(features @ weights, axis=1)
    return [
        f"{tags[best]} {tags[second]}" if row[second] > 0.12 else tags[best]
        for row, (second, best) in zip(chances, chances.argsort(axis=1)[:, -2:], strict=True)
    ]


def readings(
    word: str, bases: dict[str, dict[str, int]], irregular: dict[str, dict[str, list[str]]]
) -> dict[str, str]:
    """The WordNet columns. A reading is a part of speech and an inflection, such as `VERB-ing`."""
    uses: Counter[str] = Counter()
    for pos, counts in bases.items():
        for inflection, lemma in _analyses(word, pos, irregular[pos].get(word, [])):
            if lemma in counts:
                uses[pos + inflection] = max(uses[pos + inflection], counts[lemma] + 1)
    return {"wordnet": " ".join(sorted(uses)), "wordnet_best": uses.most_common(1)[0][0]} if uses else {}


def _analyses(word: str, pos: str, exceptions: list[str]) -> Iterator[tuple[str, str]]:
    yield "", word
    for lemma in exceptions:
        if lemma != word:
            other = {"NOUN": "s", "VERB": "ed"}.get(pos, "er")
            yield "-" + next((name for name in INFLECTIONS[pos] if word.endswith(name)), other), lemma
    if exceptions or len(word) < 4 or word.endswith("ss"):
        return
    for name, rules in INFLECTIONS[pos].items():
        for ending, base in (rule.split(":") for rule in rules.split()):
            if word.endswith(ending):
                yield f"-{name}", word.removesuffix(ending) + base


def scowl_lists() -> dict[str, str]:
    """The initials of the lists that hold each word: `W` or `w` for common or rare words, and so on."""
    pattern = re.compile(r"-(words|upper|proper-names|abbreviations)\.(\d+)")
    files = [(int(m[2]), m[1], f.name) for f in corpus("en/scowl").iterdir() if (m := pattern.search(f.name))]
    found: defaultdict[str, set[str]] = defaultdict(set)
    for level, kind, name in sorted(files):
        for word in lines(f"en/scowl/{name}"):
            if "'" not in word:
                found[fold(word)].add("W" if kind == "words" and level <= 35 else kind[0])
    return {word: "".join(sorted(kinds)) for word, kinds in found.items()}


def name_parts(gazetteer: dict[str, str]) -> dict[str, str]:
    """For a word of longer names, their usual type, its usual place, and `!` if that is beyond doubt."""
    roles: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, kind in gazetteer.items():
        words = name.split()
        for i, word in enumerate(words if len(words) > 1 else ()):
            roles[word][f"{kind}-{'first' if i == 0 else 'last' if i == len(words) - 1 else 'inner'}"] += 1
    best = {word: counts.most_common(1)[0] for word, counts in roles.items()}
    return {word: role + "!" * (n / (roles[word].total() + 2) > 0.55) for word, (role, n) in best.items()}
