"""Finding listed names among tokens.

Names and tokens are compared in their plain forms, end to end, so it makes no difference how Chinese was cut.
A space counts only between words in an alphabet: `New York` is not `NewYork`, but `I B M` is `IBM`.
"""

from collections.abc import Mapping, Sequence

import cython
import numpy as np
from cython.cimports.wenmai.algorithms.lattice import Arc, Lattice, cheapest_path, longest_first, longest_last
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import i32, size, u32
from cython.cimports.wenmai.text.characters import Cell, Class, class_of, code_of, key_of, string_of
from cython.cimports.wenmai.text.columns import read_columns
from cython.cimports.wenmai.text.matching import Keys, Matcher, add_space, add_token, make_room
from cython.cimports.wenmai.text.tokens import Span, Tokens

from wenmai.core.errors import require
from wenmai.core.memory import within
from wenmai.entities.spans import Mention

METHODS = ("forward", "backward", "fewest")


@cython.final
@cython.cclass
class Gazetteer:
    """The matcher's label k is a name of type `types[k - 1]`."""

    matcher: Matcher
    types: tuple[str, ...]
    method: size
    costs: object

    def __init__(self, matcher: Matcher, types: Sequence[str], method: str) -> None:
        require(method in METHODS, f"unknown method {method!r}; use one of {', '.join(METHODS)}")
        require(within(matcher.trie.nodes[:, 2], 0, len(types) + 1), "a gazetteer points outside itself")
        self.matcher, self.types, self.method = matcher, tuple(types), METHODS.index(method)
        self.costs = np.array([1 + 2**-30, *[1] * len(types)])  # on a tie, the path with more of it in names

    def find(self, words: object, every: bool = False) -> list[Mention]:
        """The names on the method's path, or `every` name among the words."""
        arena: Arena = Arena()
        lattice = cython.declare(Lattice)
        self.matcher.over_tokens(_keys(words, arena), cython.address(lattice), arena)
        path = cython.cast(cython.pointer[i32], arena.take(lattice.length, cython.sizeof(i32)))
        steps: size
        if every:
            steps = lattice.count
        elif self.method == 0:
            steps = longest_first(lattice, path)
        elif self.method == 1:
            steps = longest_last(lattice, path)
        else:
            rest = cython.cast(cython.p_double, arena.take(lattice.length + 1, cython.sizeof(cython.double)))
            steps = cheapest_path(lattice, cython.cast(cython.p_double, data_of(self.costs)), rest, path)
        found = []
        k: size
        for k in range(steps):
            arc: Arc = lattice.arcs[k if every else path[k]]
            if arc.label:
                found.append(Mention(arc.start, arc.end, self.types[arc.label - 1]))
        return found


def keys_of(names: Mapping[str, int]) -> dict[str, int]:
    """The keys to look for, each with its name's label.

    Case tells US from us, so it counts. But a name is also found in capitals, one in lower case is found
    capitalised too, and one that has Chinese in it is found in lower case.
    """
    written = {_key(name): label for name, label in names.items()}
    others = {}
    for key, label in written.items():
        others[key.upper()] = label
        if key.islower():
            others[key.capitalize()] = others[key.title()] = label
        if max(key, default="") >= "\u2e80":
            others[key.lower()] = label
    return {key: label for key, label in (others | written).items() if key.strip()}


@cython.cfunc
def _key(name: object) -> str:
    arena: Arena = Arena()
    keys: Keys = _keys(name.split(), arena)  # type: ignore[attr-defined]
    return string_of(keys.codes, keys.length)


@cython.cfunc
def _keys(words: object, arena: Arena) -> Keys:
    tokens: Tokens = read_columns(words, 1, arena)[0]
    keys = cython.declare(Keys)
    characters: size = tokens.spans[tokens.count - 1].end if tokens.count else 0
    make_room(cython.address(keys), characters + 2 * tokens.count, arena)
    i: size
    for i in range(tokens.count):
        if i and _are_apart(tokens.cells, tokens.spans[i - 1], tokens.spans[i]):
            add_space(cython.address(keys), ord(" "))
        add_token(cython.address(keys), _write_plain(tokens.cells, tokens.spans[i], keys.codes + keys.length))
    return keys


@cython.cfunc
@cython.exceptval(check=False)
def _write_plain(cells: cython.pointer[Cell], word: Span, codes: cython.pointer[u32]) -> size:
    """Write a token's key, but in its own case. A token that cannot be seen is a space."""
    written: size = 0
    i: size
    for i in range(word.start, word.end):
        group: u32 = class_of(cells[i])
        if group < Class.INVISIBLE:
            codes[written] = code_of(cells[i]) if group == Class.UPPER else key_of(cells[i])
            written += 1
        elif group > Class.INVISIBLE and word.start < i < word.end - 1:  # a user's word, such as iPhone 15
            codes[written] = ord(" ")
            written += _is_spelt(cells[i - 1]) and _is_spelt(cells[i + 1])
    if written == 0:
        codes[0] = ord(" ")
    return max(written, 1)


@cython.cfunc
@cython.exceptval(check=False)
def _are_apart(cells: cython.pointer[Cell], before: Span, after: Span) -> cython.bint:
    """Whether a space stood between two tokens. Single characters may be one word, cut into characters."""
    if before.start == before.end or after.start == after.end or after.end - before.start == 2:
        return False
    return _is_spelt(cells[before.end - 1]) and _is_spelt(cells[after.start])


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_spelt(cell: Cell) -> cython.bint:
    return class_of(cell) in (Class.LOWER, Class.UPPER, Class.DIGIT)
