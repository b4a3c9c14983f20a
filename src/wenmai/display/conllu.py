"""CoNLL-U, as https://universaldependencies.org/format.html defines it.

`sent_id = 7-2` is the second sentence of the seventh text, and `TokenRange` holds offsets into that text.
The `text` comment is spelt from the rows, so the two agree whatever lay between the tokens.
"""

import cython
from cython.cimports.wenmai.core.native import size
from cython.cimports.wenmai.display.buffer import Buffer
from cython.cimports.wenmai.document import Document, Entity, Sentence, Word
from cython.cimports.wenmai.text.characters import Class, cell_of, class_of
from cython.cimports.wenmai.text.tokens import Token

from wenmai.display.terminal import unbroken
from wenmai.text.tagsets import UNIVERSAL


def documents(analyses: list[Document], first: size) -> bytes:
    """The documents' sentences. `first` is the number of the first document."""
    out: Buffer = Buffer()
    i: size
    k: size
    for i in range(len(analyses)):
        document: Document = analyses[i]
        for k in range(len(document.sentences)):
            sentence: Sentence = document.sentences[k]
            _comments(out, first + i, k + 1, document.text, sentence.tokens)
            _words(out, document.text, sentence)
    return out.content()


def tokens(texts: list[str], cuts: list[list[Token]], first: size) -> bytes:
    """Each text that has tokens as one sentence, without any annotation."""
    out: Buffer = Buffer()
    i: size
    k: size
    for i in range(len(cuts)):
        if cut := cuts[i]:
            _comments(out, first + i, 1, texts[i], cut)
            for k in range(len(cut)):
                _open_row(out, k, cut[k])
                out.raw(b"_\t_\t_\t_\t_\t_\t_\t")
                _close_row(out, texts[i], cut[k])
            out.raw(b"\n")
    return out.content()


@cython.cfunc
def _comments(out: Buffer, number: size, place: size, text: str, cut: list[Token]) -> cython.int:
    out.raw(b"# sent_id = ")
    out.number(number)
    out.raw(b"-")
    out.number(place)
    out.raw(b"\n# text = ")
    spaced: cython.bint = False
    token: Token
    for token in cut:
        out.spaces(spaced)
        out.text(token.text, _form)
        spaced = _space_after(text, token.end)
    return out.raw(b"\n")


@cython.cfunc
def _words(out: Buffer, text: str, sentence: Sentence) -> cython.int:
    passed: size = 0  # entities that have ended
    i: size
    for i in range(len(sentence.tokens)):
        word: Word = sentence.tokens[i]
        _open_row(out, i, word)
        out.text(word.lemma or "_", _form)
        out.raw(b"\t")
        out.text(word.pos if word.pos in UNIVERSAL else "_", _label)  # any other tag set belongs in XPOS
        out.raw(b"\t")
        out.text(word.tag, _label)
        out.raw(b"\t_\t_\t_\t_\tNER=")
        entity: Entity = sentence.entities[passed] if passed < len(sentence.entities) else None
        if entity is None or word.start < entity.start:
            out.raw(b"O")
        else:
            out.raw(b"B-" if word.start == entity.start else b"I-")
            out.text(entity.label, _entity_label)
            passed += word.end == entity.end
        out.raw(b"|")
        _close_row(out, text, word)
    return out.raw(b"\n")


@cython.cfunc
def _open_row(out: Buffer, index: size, token: Token) -> cython.int:
    out.number(index + 1)
    out.raw(b"\t")
    out.text(token.text, _form)
    return out.raw(b"\t")


@cython.cfunc
def _close_row(out: Buffer, text: str, token: Token) -> cython.int:
    out.raw(b"TokenRange=" if _space_after(text, token.end) else b"SpaceAfter=No|TokenRange=")
    out.number(token.start)
    out.raw(b":")
    out.number(token.end)
    return out.raw(b"\n")


@cython.cfunc
def _space_after(text: str, end: size) -> cython.bint:
    """Whether a blank, or the text's end, comes before the next character that can be seen."""
    i: size
    for i in range(end, len(text)):
        found: size = class_of(cell_of(ord(text[i])))
        if found != Class.INVISIBLE:
            return found > Class.INVISIBLE
    return True


def _form(text: str) -> str:
    return unbroken(text, " ") or "_"


def _label(text: str) -> str:
    return unbroken(text, "_") or "_"


def _entity_label(text: str) -> str:
    return _label(text).replace("|", "_")
