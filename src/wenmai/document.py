"""What `analyze` returns. Every `start` and `end` is an offset into the text as it was given."""

from typing import Any

import cython
from cython.cimports.wenmai.text.tokens import Slice, Token


@cython.final
@cython.no_gc
@cython.cclass
class Word(Token):
    """A token with its universal part of speech, its finer tag and its lemma."""

    def __init__(self, text: str, start: int, end: int, kind: str, pos: str, tag: str, lemma: str) -> None:
        super().__init__(text, start, end, kind)
        self.pos, self.tag, self.lemma = pos, tag, lemma

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"pos": self.pos, "tag": self.tag, "lemma": self.lemma}


@cython.final
@cython.no_gc
@cython.cclass
class Entity(Slice):
    """A name (PER, LOC, ORG) or a quantity (DATE, TIME, MONEY, PERCENT)."""

    def __init__(self, text: str, start: int, end: int, label: str) -> None:
        super().__init__(text, start, end)
        self.label = label

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"label": self.label}


@cython.final
@cython.cclass
class Sentence(Slice):
    """`language` is "zh" or "en": whose models analysed it."""

    def __init__(
        self, text: str, start: int, end: int, language: str, tokens: list[Word], entities: list[Entity]
    ) -> None:
        super().__init__(text, start, end)
        self.language, self.tokens, self.entities = language, tokens, entities

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {
            "language": self.language,
            "tokens": self.tokens,
            "entities": self.entities,
        }

    def to_dict(self) -> dict[str, Any]:
        """The fields, as JSON values."""
        tokens, entities = (
            [token.to_dict() for token in self.tokens],
            [entity.to_dict() for entity in self.entities],
        )
        return self._fields() | {"tokens": tokens, "entities": entities}


@cython.final
@cython.cclass
class Document(Slice):
    """A text's sentences. `tokens` and `entities` are theirs, end to end."""

    def __init__(self, text: str, sentences: list[Sentence]) -> None:
        self.text, self.start, self.end, self.sentences = text, 0, len(text), sentences
        self.tokens: list[Word] = []
        self.entities: list[Entity] = []
        sentence: Sentence
        for sentence in sentences:
            self.tokens.extend(sentence.tokens)
            self.entities.extend(sentence.entities)

    def _fields(self) -> dict[str, Any]:
        return {"text": self.text, "sentences": self.sentences}

    def to_dict(self) -> dict[str, Any]:
        """The text and its sentences, as JSON values."""
        return {"text": self.text, "sentences": [sentence.to_dict() for sentence in self.sentences]}
