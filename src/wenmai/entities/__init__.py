"""Named entities: spans of tokens, each with a type."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from wenmai.core.errors import StrPath
from wenmai.entities.spans import Mention, SpanLabeller, labels_for
from wenmai.formats.bio import spans_of, tags_of
from wenmai.labelling.model import Data, Sentence, WordModel, Words

if TYPE_CHECKING:
    from wenmai.metrics import Report

__all__ = ["EntityRecognizer", "Mention"]


class EntityRecognizer(WordModel[list[Mention]]):
    """Tokens to mentions, in token positions.

    >>> recognizer = EntityRecognizer.train([[("in", "O"), ("New", "B-LOC"), ("York", "I-LOC")]])
    >>> recognizer(["in", "New", "York"])
    [Mention(start=1, end=3, label='LOC')]
    """

    kind = "entities"
    _labeller_class = SpanLabeller

    @staticmethod
    def from_dictionary(
        names: StrPath | Mapping[str, str] | None = None,
        *,
        method: str = "forward",
        patterns: Mapping[str, Any] | None = None,
    ) -> "EntityRecognizer":
        """Find the names in `{name: type}` or a file, and the matches of `{type: regular expression}`.

        Among names that overlap, `forward` and `backward` take the longest from the left or the right, and
        `fewest` the shortest path. If a pattern has groups, they are the entities.
        """
        from wenmai.entities.rules import RuleRecognizer

        return RuleRecognizer.of(None, names, method, False, patterns)

    def with_dictionary(
        self,
        names: StrPath | Mapping[str, str],
        *,
        method: str = "forward",
        patterns: Mapping[str, Any] | None = None,
        force: bool = False,
    ) -> "EntityRecognizer":
        """A recogniser in which these names overrule this one; with `force`, even inside longer entities."""
        from wenmai.entities.rules import RuleRecognizer

        return RuleRecognizer.of(self, names, method, force, patterns)

    def with_patterns(self, patterns: Mapping[str, Any]) -> "EntityRecognizer":
        """A recogniser in which the matches of `{type: regular expression}` overrule this one."""
        return self.with_dictionary({}, patterns=patterns)

    @property
    def labels(self) -> tuple[str, ...]:
        """The types of entity that it can find."""
        return tuple(label[2:] for label in self.engine.labels[1::4])

    def marginals(self, tokens: Words) -> list[dict[str, float]]:
        """For each token, the probability of each BIO tag."""
        rows = self.explain(tokens).marginals
        for row in rows:
            for name in self.labels:
                row[f"B-{name}"] += row.pop(f"S-{name}")
                row[f"I-{name}"] += row.pop(f"E-{name}")
        return rows

    def evaluate(self, gold: Data, *, threads: int | None = None) -> "Report":
        """Score the mentions against sentences of (token, BIO tag) or a file of them."""
        from wenmai.metrics import score_entities

        inputs, words, tags = self._split(gold)
        return score_entities(
            list(map(spans_of, tags)), self.batch(inputs, threads), words, self._seen.__contains__
        )

    @staticmethod
    def _read(data: Data, extra_columns: bool) -> list[Sentence]:
        from wenmai.formats.corpus import entities_of

        return entities_of(data, extra_columns)

    @staticmethod
    def _labelling(
        corpora: list[list[Sentence]],
    ) -> tuple[list[str], str | None, Callable[[list[str]], list[str]]]:
        tags = {item[-1] for corpus in corpora for sentence in corpus for item in sentence}
        labels = labels_for(sorted({tag[2:] for tag in tags - {"O"}}))
        return labels, "BMES", EntityRecognizer._labels_of

    @staticmethod
    def _labels_of(tags: list[str]) -> list[str]:
        return tags_of(spans_of(tags), len(tags), "BIOES")

    @staticmethod
    def _tags_of(labels: list[str]) -> list[str]:
        return tags_of(spans_of(labels), len(labels))

    def _summary(self) -> dict[str, object]:
        return super()._summary() | {"labels": list(self.labels)}
