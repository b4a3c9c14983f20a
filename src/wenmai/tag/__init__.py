"""Part-of-speech tagging, or any other job that gives each word one label."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from wenmai.core.errors import listed, require
from wenmai.labelling.constraints import scheme_of
from wenmai.labelling.engine import Engine
from wenmai.labelling.model import Data, Sentence, WordModel, Words
from wenmai.text.lexicon import Lexicon

if TYPE_CHECKING:
    from wenmai.metrics import Report


class Tagger(WordModel[list[str]]):
    """Words to tags.

    >>> tagger = Tagger.train([[("we", "PRON"), ("swim", "VERB")]])
    >>> tagger(["we", "swim"])
    ['PRON', 'VERB']

    If the tags mark spans (BIO, BMES and the like), only well-formed sequences are ever returned.
    """

    kind = "tagger"

    def __init__(
        self,
        engine: Engine,
        lexicon: Lexicon,
        words: Sequence[str],
        columns: int = 1,
        fine: "Tagger | None" = None,
    ) -> None:
        super().__init__(engine, lexicon, words, columns)
        fits = fine is None or (isinstance(fine, Tagger) and columns == 1 and fine.columns == 2)
        require(fits, "a fine tagger is one trained on (word, coarse tag, fine tag)")
        self.fine = fine

    @classmethod
    def from_weights(
        cls,
        states: Mapping[Any, float],
        transitions: Mapping[Any, float] | None = None,
        *,
        scheme: str | None = None,
    ) -> Self:
        """A CRF with these weights, whose tokens are dicts of features or lists of strings.

        `states` has the keys (feature, tag). `transitions` has the keys (tag, next tag), or (feature, tag,
        next tag) for a feature of the second token. `scheme`, "BIO" or "BMES", forbids ill-formed spans.
        """
        from wenmai.labelling.explicit import from_weights

        engine = from_weights(states, {} if transitions is None else transitions, scheme)
        return cls(engine, Lexicon.from_entries({}), [], columns=0)

    @property
    def labels(self) -> tuple[str, ...]:
        """The tags that it can give."""
        return self.engine.labels

    def with_fine(self, fine: "Tagger") -> "Tagger":
        """A tagger that also has `fine_tags`, from a tagger trained on (word, coarse tag, fine tag)."""
        return Tagger(self.engine, self.lexicon, self.words, self.columns, fine)

    def fine_tags(self, words: Sequence[str]) -> list[str]:
        """The finer tags that `analyze` puts in `.tag`, such as Penn's; without any, the usual ones."""
        words = listed(words, "a list of words")
        tags = self(words)
        return self.fine(list(zip(words, tags, strict=True))) if self.fine else tags

    def marginals(self, words: Words) -> list[dict[str, float]]:
        """For each word, the probability of each tag."""
        return self.explain(words).marginals

    def evaluate(self, gold: Data, *, fine: bool = False, threads: int | None = None) -> "Report":
        """Score the tags, or the fine tags, against sentences of (word, tag) or a file of them."""
        from wenmai.formats.corpus import tagged_of
        from wenmai.metrics import score_tags

        inputs, words, tags = self._split(tagged_of(gold, "xpos") if fine else gold)
        predicted = [self.fine_tags(sentence) for sentence in words] if fine else self.batch(inputs, threads)
        return score_tags(tags, predicted, words, self._seen.__contains__)

    @staticmethod
    def _read(data: Data, extra_columns: bool) -> list[Sentence]:
        from wenmai.formats.corpus import tagged_of

        return tagged_of(data, extra_columns=extra_columns)

    @staticmethod
    def _labelling(
        corpora: list[list[Sentence]],
    ) -> tuple[list[str], str | None, Callable[[list[str]], list[str]]]:
        sentences = [sentence for corpus in corpora for sentence in corpus]
        labels = sorted(map(str.__str__, {item[-1] for sentence in sentences for item in sentence}))
        return labels, scheme_of(labels, ([item[-1] for item in sentence] for sentence in sentences)), list

    def _parts(self) -> dict[str, Any]:
        return super()._parts() | {"fine": self.fine}

    def _summary(self) -> dict[str, Any]:
        return super()._summary() | ({"fine_labels": list(self.fine.labels)} if self.fine else {})
