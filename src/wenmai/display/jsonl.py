"""JSON lines: an object for each text, equal to what `to_dict` gives.

Beyond what JSON demands, anything unprintable is escaped. So a line is valid UTF-8 even if the text has a
lone surrogate, is one line to any reader, and is safe on a terminal.
"""

import json
import re
from json.encoder import encode_basestring
from typing import Any

import cython
from cython.cimports.wenmai.core.native import size
from cython.cimports.wenmai.display.buffer import Buffer
from cython.cimports.wenmai.document import Document, Entity, Sentence, Word
from cython.cimports.wenmai.text.tokens import Slice, Token

from wenmai.display.terminal import UNPRINTABLE

_UNPRINTABLE = re.compile(f"[{UNPRINTABLE}]")


def values(items: list[Any]) -> bytes:
    """A line for each JSON value."""
    lines = [_printable(json.dumps(item, ensure_ascii=False, separators=(",", ":"))) for item in items]
    return "".join([line + "\n" for line in lines]).encode()


def documents(analyses: list[Document]) -> bytes:
    """A line for each document: its text and sentences."""
    out: Buffer = Buffer()
    document: Document
    i: size
    for document in analyses:
        _string(out, b'{"text":"', document.text)
        out.raw(b'","sentences":[')
        for i in range(len(document.sentences)):
            _sentence(out, document.sentences[i], i)
        out.raw(b"]}\n")
    return out.content()


def tokens(texts: list[str], cuts: list[list[Token]]) -> bytes:
    """A line for each text: the text and its tokens."""
    out: Buffer = Buffer()
    i: size
    for text, cut in zip(texts, cuts, strict=True):
        _string(out, b'{"text":"', text)
        out.raw(b'","tokens":[')
        for i in range(len(cut)):
            token: Token = cut[i]
            _slice(out, token, i)
            _string(out, b',"kind":"', token.kind)
            out.raw(b'"}')
        out.raw(b"]}\n")
    return out.content()


@cython.cfunc
def _sentence(out: Buffer, sentence: Sentence, place: size) -> cython.int:
    _slice(out, sentence, place)
    _string(out, b',"language":"', sentence.language)
    out.raw(b'","tokens":[')
    i: size
    for i in range(len(sentence.tokens)):
        word: Word = sentence.tokens[i]
        _slice(out, word, i)
        _string(out, b',"kind":"', word.kind)
        _string(out, b'","pos":"', word.pos)
        _string(out, b'","tag":"', word.tag)
        _string(out, b'","lemma":"', word.lemma)
        out.raw(b'"}')
    out.raw(b'],"entities":[')
    for i in range(len(sentence.entities)):
        entity: Entity = sentence.entities[i]
        _slice(out, entity, i)
        _string(out, b',"label":"', entity.label)
        out.raw(b'"}')
    return out.raw(b"]}")


@cython.cfunc
def _slice(out: Buffer, piece: Slice, place: size) -> cython.int:
    """Open the object that is at `place` in its list, and write what all slices have."""
    _string(out, b',{"text":"' if place else b'{"text":"', piece.text)
    out.raw(b'","start":')
    out.number(piece.start)
    out.raw(b',"end":')
    return out.number(piece.end)


@cython.cfunc
@cython.inline
def _string(out: Buffer, opening: bytes, text: str) -> cython.int:
    """The closing quotation mark is left to whatever is written next."""
    out.raw(opening)
    return out.text(text, _escape)


def _escape(text: str) -> str:
    quoted = encode_basestring(text)
    return _printable(quoted[1 : len(quoted) - 1])


def _printable(encoded: str) -> str:
    if encoded.isprintable():
        return encoded
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)
