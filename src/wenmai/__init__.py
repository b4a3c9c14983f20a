"""Statistical NLP for Chinese and English.

>>> import wenmai
>>> wenmai.cut("南京市长江大桥")
['南京市', '长江', '大桥']
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wenmai.core.errors import Error
from wenmai.core.model import load

if TYPE_CHECKING:
    from wenmai.document import Document, Entity, Sentence, Word
    from wenmai.entities import EntityRecognizer, Mention
    from wenmai.hmm import HMM
    from wenmai.labelling.settings import Corpus
    from wenmai.labelling.templates import window
    from wenmai.pipeline import Pipeline
    from wenmai.segment import Segmenter
    from wenmai.shortcuts import analyze, cut, tokenize
    from wenmai.tag import Tagger
    from wenmai.text.lemmatizer import Lemmatizer, lemmatize
    from wenmai.text.lexicon import Lexicon
    from wenmai.text.stemmer import stem
    from wenmai.text.tokens import Token

__version__ = "0.1.0"

# Each name is imported when first used, so a program starts as soon as what it needs has loaded.
_HOMES = {
    "document": ("Document", "Entity", "Sentence", "Word"),
    "entities": ("EntityRecognizer", "Mention"),
    "hmm": ("HMM",),
    "labelling.settings": ("Corpus",),
    "labelling.templates": ("window",),
    "pipeline": ("Pipeline",),
    "segment": ("Segmenter",),
    "shortcuts": ("analyze", "cut", "tokenize"),
    "tag": ("Tagger",),
    "text.lemmatizer": ("Lemmatizer", "lemmatize"),
    "text.lexicon": ("Lexicon",),
    "text.stemmer": ("stem",),
    "text.tokens": ("Token",),
}
__all__ = [
    "HMM",
    "Corpus",
    "Document",
    "Entity",
    "EntityRecognizer",
    "Error",
    "Lemmatizer",
    "Lexicon",
    "Mention",
    "Pipeline",
    "Segmenter",
    "Sentence",
    "Tagger",
    "Token",
    "Word",
    "analyze",
    "cut",
    "lemmatize",
    "load",
    "stem",
    "tokenize",
    "window",
]  # fmt: skip


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # so that a misspelt name stays an error to type checkers

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"wenmai.{module}"), name))
        raise AttributeError(f"module 'wenmai' has no attribute {name!r}")
