"""Text as a sequence of atoms, for training a segmenter and for showing its working."""

from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.wenmai.algorithms.chain import Chain, arrays_of
from cython.cimports.wenmai.core.native import i32, size, u8
from cython.cimports.wenmai.segment.joiner import Joiner, Joint
from cython.cimports.wenmai.text.characters import Class, Text, read_text
from cython.cimports.wenmai.text.columns import Columns
from cython.cimports.wenmai.text.scanner import scan
from cython.cimports.wenmai.text.tokens import Span, Tokens, texts_of

from wenmai.labelling.explanation import Explanation
from wenmai.segment.joiner import LABELS
from wenmai.text.characters import classes


def spelt(words: Sequence[str], by_letter: bool) -> Sequence[str]:
    """The words as they stood in their text, where two Latin words or numbers had a space between them."""
    if by_letter:
        return words
    kinds: bytes = classes("".join(words))
    spaced = []
    at: size = 0
    for word in words:
        meet: cython.bint = 0 < at < len(kinds) and _is_spelt(kinds[at - 1]) and _is_spelt(kinds[at])
        spaced.append(" " + word if meet else word)
        at += len(word)
    return spaced


def labelled(words: Sequence[str], by_letter: bool) -> tuple[Columns, list[int]]:
    """The atoms of the text that the words spell, and each atom's index in `LABELS`."""
    words = spelt(words, by_letter)
    text = "".join(words)
    atoms: Columns = _atoms(text, by_letter)
    tokens: Tokens = atoms.columns[0]
    owners = cython.cast(cython.pointer[i32], atoms.arena.take(len(text), cython.sizeof(i32)))
    end: size = 0
    i: size
    number: i32
    for number, word in enumerate(words):
        for i in range(end, end + len(word)):
            owners[i] = number
        end += len(word)
    labels = []
    for i in range(tokens.count):
        starts: cython.bint = i == 0 or owners[tokens.spans[i].start] != owners[tokens.spans[i - 1].end - 1]
        ends: cython.bint = (
            i + 1 == tokens.count or owners[tokens.spans[i].end - 1] != owners[tokens.spans[i + 1].start]
        )
        labels.append(2 * (not starts) + ends)
    return atoms, labels


def explain(joiner: Joiner, text: object) -> Explanation:
    """The trellis over the text's atoms, in which the rules' decisions show as forbidden labels."""
    atoms: Columns = _atoms(text, joiner.by_letter)
    tokens: Tokens = atoms.columns[0]
    joints = cython.cast(cython.pointer[u8], atoms.arena.take(tokens.count + 1, 1))
    joiner.rule(tokens, joints)
    chain = cython.declare(Chain)
    states, edges = [np.zeros((0, 4))], [np.zeros((0, 4, 4))]
    first: size = 0
    last: size
    for last in range(1, tokens.count + 1):
        if (
            joints[last] == Joint.APART
        ):  # each stretch is decoded alone, so no edge joins it to the one before
            joiner.score(tokens, first, last, joints, cython.address(chain), atoms.arena)
            scores, moves = arrays_of(chain)
            states.append(scores)
            edges += [np.zeros((1, 4, 4)), np.broadcast_to(moves, (last - first, 4, 4))[1:]]
            first = last
    starts = np.cumsum(list(map(len, states)))[: len(states) - 1].tolist()
    trellis = joiner.scorer.solve(np.concatenate(states), np.concatenate(edges), starts)
    return Explanation(texts_of(text, tokens.spans, tokens.count), LABELS, trellis)


@cython.cfunc
@cython.exceptval(check=False)
def _is_spelt(kind: u8) -> cython.bint:
    return Class.LOWER <= kind <= Class.DIGIT


@cython.cfunc
def _atoms(text: object, by_letter: cython.bint) -> Columns:
    atoms: Columns = Columns([])
    source: Text = read_text(text, atoms.arena)
    spans = cython.cast(cython.pointer[Span], atoms.arena.take(source.length, cython.sizeof(Span)))
    atoms.columns[0] = Tokens(
        cells=source.cells, spans=spans, count=scan(source, cython.NULL, 0, by_letter, spans)
    )
    return atoms
