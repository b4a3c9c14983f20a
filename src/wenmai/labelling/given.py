"""Tokens that come as ready-made features, in the forms that python-crfsuite reads.

    ["a", "b"]                     the features a and b
    {"a": "x"}                     the feature a:x
    {"a": 0.5, "b": True}          a and b, in these amounts
    {"a": {"b": "x"}, "c": ["d"]}  a:b:x and c:d

A model of such tokens has no `columns`, and its one attribute is `given`: all the features of a token.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import fabs
from cython.cimports.wenmai.algorithms.chain import Chain
from cython.cimports.wenmai.algorithms.linear import Weights, add_amounts
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, f32, i32, i64, mix, size, u32, u64
from cython.cimports.wenmai.labelling.features import Features
from cython.cimports.wenmai.labelling.given import Given, GivenTerms
from cython.cimports.wenmai.labelling.observer import Observer
from cython.cimports.wenmai.labelling.scorer import Scorer
from cython.cimports.wenmai.text.characters import Cell
from cython.cimports.wenmai.text.columns import Columns
from cython.cimports.wenmai.text.tokens import Span, Tokens

from wenmai.algorithms.linear import pack_rows
from wenmai.core.errors import InputError, InputTypeError, listed, require
from wenmai.core.memory import within

STATES, EDGES = "given[0]", "edge given[0]"  # the only templates
EDGE = cython.declare(u64, 1 << 32)  # no code point, so no name hashes like an edge feature's
LARGEST = cython.declare(cython.double, 1e12)  # amount; its square must fit a float
DEEPEST = cython.declare(size, 32)  # nesting, which a dict that holds itself would exceed


@cython.final
@cython.cclass
class GivenScorer(Scorer):
    """Adds up the weights of the given features, each times its amount."""

    def __init__(self, crf: Any, observer: Observer) -> None:
        super().__init__(crf.labels)
        self.crf = crf  # owns the weights
        self.features = Features(crf.templates, observer, crf.labels, crf.scheme)
        longest = self.features.longest
        require(within(crf.lengths, 1, longest + 1) and within(crf.slots, 0, longest), "oversized rows")
        self.table = HashTable(crf.keys, pack_rows(crf.lengths))
        self.weights = Weights(
            values=cython.cast(Floats, data_of(crf.weights)),
            slots=cython.cast(cython.pointer[u32], data_of(crf.slots)),
            dense=crf.dense,
        )

    def score(
        self, columns: cython.pointer[cython.const[Tokens]], chain: cython.pointer[Chain], arena: Arena
    ) -> cython.int:
        terms = cython.declare(GivenTerms)
        write_terms(self.features, columns[0], cython.address(terms), arena)
        scores = cython.cast(Floats, arena.zeros(self.features.room(columns[0].count), cython.sizeof(f32)))
        rows = cython.cast(cython.pointer[i64], arena.take(terms.count, cython.sizeof(i64)))
        self.table.get_all(terms.keys, terms.count, rows)
        add_amounts(self.weights, rows, terms.targets, terms.amounts, terms.count, scores)
        chain[0] = self.features.chain(scores, columns[0].count)
        self.features.forbid_ends(chain[0])
        self.features.forbid_pairs(chain[0])
        return 0


@cython.final
@cython.cclass
class GivenObserver(Observer):
    """There is nothing to work out, so it only names the attribute."""

    def __init__(self, attributes: Sequence[str]) -> None:
        require(list(attributes) == ["given"], "these tokens are ready-made features, and have no attributes")
        super().__init__(1)
        self.add_source(["given"], np.zeros((0, 1)))


def given_columns(tokens: object) -> Columns:
    """One sequence of such tokens, with the memory that holds it."""
    columns: Columns = Columns([])
    columns.columns = read_given(tokens, columns.arena)
    return columns


def names_of(token: object) -> list[str]:
    """The names of a token's features."""
    names: list[str] = []
    _flatten(token, "", names, [], 0)
    return names


def key_of(name: str, edge: cython.bint = False) -> u64:
    """The key of a feature's weights for labels or, if `edge`, for pairs of labels."""
    key: u64 = 1
    character: cython.Py_UCS4
    for character in name:
        key = mix(key, cython.cast(u32, character))
    return mix(key, EDGE) if edge else key


def transitions_key(features: Features) -> int:
    """The key of the plain weights of label pairs."""
    return features.key(0, cython.NULL)


def read_given(tokens: object, arena: Arena) -> cython.pointer[Tokens]:
    """Read a list of tokens, each a dict of features or a list of strings."""
    items: list[object] = listed(tokens, "a list with the features of each token")  # type: ignore[arg-type]
    spans = cython.cast(cython.pointer[Span], arena.take(len(items), cython.sizeof(Span)))
    names: list[str] = []
    amounts: list[object] = []
    i: size
    for i in range(len(items)):
        if not _is_group(items[i]):
            raise InputTypeError(
                f"this model takes each token as a dict or a list of features, not {items[i]!r:.40}"
            )
        spans[i].start = len(names)
        _flatten(items[i], "", names, amounts, 0)
        spans[i].end = len(names)
    given = cython.cast(cython.pointer[Given], arena.take(len(names), cython.sizeof(Given)))
    for i in range(len(names)):
        given[i] = Given(key=key_of(names[i]), amount=_amount(names[i], amounts[i]))
    columns = cython.cast(cython.pointer[Tokens], arena.take(1, cython.sizeof(Tokens)))
    columns[0] = Tokens(cells=cython.cast(cython.pointer[Cell], given), spans=spans, count=len(items))
    return columns


def write_terms(
    features: Features, tokens: Tokens, terms: cython.pointer[GivenTerms], arena: Arena
) -> cython.int:
    """List the terms of a sequence that is not empty, those of the plain transitions first."""
    n: size = tokens.count
    if features.room(n) >> 30:  # targets are 32-bit
        with cython.gil:
            raise InputError(f"a sequence of {n:,} tokens is too long for this model; pass sentences")
    most: size = n + (1 + features.moving) * cython.cast(size, tokens.spans[n - 1].end)
    terms.keys = cython.cast(cython.pointer[u64], arena.take(most, cython.sizeof(u64)))
    terms.targets = cython.cast(cython.pointer[i32], arena.take(most, cython.sizeof(i32)))
    terms.amounts = cython.cast(Floats, arena.take(most, cython.sizeof(f32)))
    terms.count = features.write_targets(0, n, terms.targets)
    t: size
    k: size
    for k in range(terms.count):
        terms.keys[k], terms.amounts[k] = features.key(0, cython.NULL), 1
    given = cython.cast(cython.pointer[Given], tokens.cells)
    for t in range(n):
        for k in range(tokens.spans[t].start, tokens.spans[t].end):
            _append(terms, given[k].key, features.margin + t * features.width, given[k].amount)
            if features.moving and t:
                _append(terms, mix(given[k].key, EDGE), terms.targets[t - 1], given[k].amount)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _append(terms: cython.pointer[GivenTerms], key: u64, target: i32, amount: f32) -> cython.void:
    terms.keys[terms.count], terms.targets[terms.count], terms.amounts[terms.count] = key, target, amount
    terms.count += amount != 0


@cython.cfunc
def _is_group(value: object) -> cython.bint:
    return isinstance(value, (dict, list, tuple, set, frozenset)) or isinstance(value, Mapping)  # noqa: SIM101


@cython.cfunc
def _flatten(group: Any, prefix: str, names: list[str], amounts: list[object], depth: size) -> cython.void:
    if depth > DEEPEST:
        raise InputError(f"the feature {prefix!r:.40} is nested too deeply")
    if isinstance(group, (list, tuple, set, frozenset)):
        members = [_name(prefix, member) for member in group]
        names += members if isinstance(group, (list, tuple)) else sorted(members)  # sums depend on order
        amounts += [True] * len(members)
        return
    for key, value in group.items():
        name: str = _name(prefix, key)
        if isinstance(value, (str, bytes)):
            names.append(_name(name + ":", value))
            amounts.append(True)
        elif isinstance(value, (float, int)) or not _is_group(value):
            names.append(name)
            amounts.append(value)
        else:
            _flatten(value, name + ":", names, amounts, depth + 1)


@cython.cfunc
def _name(prefix: str, part: object) -> str:
    if isinstance(part, bytes):
        part = part.decode(errors="surrogateescape")
    if not isinstance(part, str):
        raise InputTypeError(
            f"a feature's name must be a str, not {prefix}{part!r:.40}; for amounts, use a dict"
        )
    return prefix + str(part)


@cython.cfunc
@cython.exceptval(-1, check=True)
def _amount(name: str, value: Any) -> f32:
    try:
        amount: cython.double = value
    except (TypeError, OverflowError):
        raise InputTypeError(
            f"the feature {name!r:.40} has the value {value!r:.40}; use a str, number, list or dict"
        ) from None
    if not fabs(amount) <= LARGEST:
        raise InputError(f"the feature {name!r:.40} has the amount {value!r}; keep it between -1e12 and 1e12")
    return amount
