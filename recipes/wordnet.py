"""WordNet's lemmas, irregular forms and counts, under UPOS tags."""

from collections import Counter, defaultdict

from corpora import lines

FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
SENSE_TYPES = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}


def lemmas() -> dict[str, dict[str, int]]:
    """For each part of speech, its one-word lemmas and how often WordNet's tagged texts use them."""
    counts: Counter[tuple[str, str]] = Counter()
    for line in lines("en/wordnet/cntlist.rev.xz"):
        lemma, _, sense = line.partition("%")
        counts[lemma, SENSE_TYPES[sense[0]]] += int(line.split()[2])
    index = {
        pos: [line.split(" ")[0] for line in lines(f"en/wordnet/index.{f}.xz")] for pos, f in FILES.items()
    }
    return {pos: {w: counts[w, pos] for w in words if w and "_" not in w} for pos, words in index.items()}


def exceptions() -> dict[str, dict[str, list[str]]]:
    """For each part of speech, the lemmas of each irregular form."""
    found: dict[str, dict[str, list[str]]] = {pos: defaultdict(list) for pos in FILES}
    for pos, file in FILES.items():
        for line in lines(f"en/wordnet/{file}.exc.xz"):
            if "_" not in line:
                form, *bases = line.split()
                found[pos][form] += bases
    return {pos: dict(forms) for pos, forms in found.items()}
