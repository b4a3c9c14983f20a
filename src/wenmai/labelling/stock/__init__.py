"""Stock features and settings for words, chosen by looking at the training data."""

from collections import Counter

from wenmai.labelling.stock import alphabetic, chinese
from wenmai.labelling.stock.kit import Kit
from wenmai.text.characters import scripts_of


def for_words(kind: str, counts: Counter[str]) -> Kit:
    """The kit for a "tagger" or for "entities", given how often each word occurs."""
    han, others = scripts_of(counts)
    single = sum(count for word, count in counts.items() if len(word) == 1)
    if han <= others:
        return alphabetic.TAGS if kind == "tagger" else alphabetic.ENTITIES
    if single > 0.95 * counts.total():
        return chinese.CHARACTERS
    return chinese.TAGS if kind == "tagger" else chinese.ENTITIES
