"""Running a recogniser that learnt from single characters, as most Chinese corpora have, on words."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from typing import TYPE_CHECKING

from wenmai.entities import EntityRecognizer
from wenmai.entities.spans import Mention
from wenmai.text.characters import scripts_of

if TYPE_CHECKING:
    from wenmai.entities.expressions import Layout

Layer = Callable[[list[str], "Layout", list[Mention]], list[Mention]]

COMMONEST = 1000  # tokens, which are enough to show how the training data was cut


def reads_characters(words: Sequence[str]) -> bool:
    """Whether a model's vocabulary is Chinese with a character to a token."""
    common = words[:COMMONEST]
    han, others = scripts_of(Counter(common))
    longer, _ = scripts_of(Counter(word for word in common if len(word) > 1))
    return han > others and 20 * longer < han


def reads_words(words: Sequence[str]) -> bool:
    """Whether a model's vocabulary is of Chinese words."""
    han, others = scripts_of(Counter(words[:COMMONEST]))
    return han > others and not reads_characters(words)


def spelling(recognizer: EntityRecognizer, rules: Layer | None) -> Layer:
    """A pipeline's step that adds the trained model's names to its quantities, and then applies the rules."""
    from wenmai.entities.rules import laid_over

    whole = any(len(word) > 1 and word.isascii() for word in recognizer.words[:COMMONEST])

    def layer(words: list[str], layout: "Layout", quantities: list[Mention]) -> list[Mention]:
        pieces = [[word] if whole and word.isascii() else "".join(word.split()) for word in words]
        edges = {offset: index for index, offset in enumerate(accumulate(map(len, pieces), initial=0))}
        spelt = recognizer._labeller.one(list(chain.from_iterable(pieces)))
        # A document's entities are whole words. Dropping the others scores better than widening them.
        names = [
            Mention(edges[start], edges[end], label)
            for start, end, label in spelt
            if start in edges and end in edges
        ]
        found = laid_over(names, quantities, len(words), False)
        return rules(words, layout, found) if rules else found

    return layer
