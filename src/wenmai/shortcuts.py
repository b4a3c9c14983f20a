"""One call on the bundled models. Compiled, because a Python call takes as long as cutting a word."""

from typing import TYPE_CHECKING

import cython
from cython.cimports.wenmai.segment.cutter import Cutter

from wenmai.core.model import bundled

if TYPE_CHECKING:
    from wenmai.document import Document
    from wenmai.text.tokens import Token

_cutter = cython.declare(Cutter, None)
_analyze = cython.declare(object, None)


@cython.annotation_typing(False)  # a wrong type gets our error, and a subclass of str is welcome
def cut(text: str, *, search: bool = False) -> list[str]:
    """The words of a text in any mix of scripts. `search` adds the words inside words, for an index."""
    return bundled("zh/segmenter")(text, search=True) if search else _loaded().words(text)


@cython.annotation_typing(False)
def tokenize(text: str, *, search: bool = False) -> "list[Token]":
    """The same words as `cut`, each with its offsets and kind."""
    return bundled("zh/segmenter").tokenize(text, search=True) if search else _loaded().tokens(text)


@cython.annotation_typing(False)
def analyze(text: str) -> "Document":
    """Sentences, words, parts of speech, lemmas and entities. `Pipeline` does this with your own models."""
    global _analyze
    if _analyze is None:
        from wenmai.pipeline import Pipeline

        _analyze = Pipeline()._analyzer.one
    return _analyze(text)


@cython.cfunc
def _loaded() -> Cutter:
    global _cutter
    if _cutter is None:
        _cutter = bundled("zh/segmenter")._cutter
    return _cutter
