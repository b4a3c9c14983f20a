"""Spans written as one tag a token: BIO, IOB1, BIOES, BILOU or BMES.

The schemes never give one prefix two meanings, so one reader serves them all.
"""

from collections.abc import Iterable
from functools import lru_cache

from wenmai.core.errors import InputError, require

Span = tuple[int, int, str]

_ROLES = {"B": "B", "I": "I", "M": "I", "E": "E", "L": "E", "S": "S", "U": "S"}


def spans_of(tags: Iterable[str]) -> list[Span]:
    """The half-open (start, end, label) spans. A tag that continues nothing opens a span.

    >>> spans_of(["B-LOC", "I-LOC", "O", "I-PER"])
    [(0, 2, 'LOC'), (3, 4, 'PER')]
    """
    spans: list[Span] = []
    continuing = None  # the label of the last span, while it may still grow
    for position, tag in enumerate(tags):
        if tag == "O":
            continuing = None
            continue
        role, label = parts_of(tag)
        start = spans.pop()[0] if label == continuing and role in "IE" else position
        spans.append((start, position + 1, label))
        continuing = label if role in "BI" else None
    return spans


def tags_of(spans: Iterable[Span], length: int, scheme: str = "BIO") -> list[str]:
    """The tags of `length` tokens, in the scheme "BIO" or "BIOES". Spans must not overlap."""
    require(scheme in ("BIO", "BIOES"), f"the scheme is 'BIO' or 'BIOES', not {scheme!r}")
    tags = ["O"] * length
    for start, end, label in spans:
        if not 0 <= start < end <= length:
            raise InputError(f"the span {start}:{end} is empty or outside a sentence of {length} tokens")
        if tags[start:end].count("O") < end - start:
            raise InputError(f"the span {start}:{end} overlaps another, and a token has only one tag")
        tags[start:end] = [_tag("B", label)] + [_tag("I", label)] * (end - start - 1)
        if scheme == "BIOES":
            tags[end - 1] = _tag("S" if end - start == 1 else "E", label)
    return tags


@lru_cache(maxsize=4096)
def parts_of(tag: str) -> tuple[str, str]:
    """The role (B, I, E or S) and the label of a tag other than O. A bare `B` has the label ""."""
    if not (isinstance(tag, str) and tag[:1] in _ROLES and (len(tag) == 1 or (tag[1] in "-_" and tag[2:]))):
        raise InputError(f"{tag!r} is not an entity tag: write O, or a prefix and a label such as B-PER")
    return _ROLES[tag[0]], tag[2:]


@lru_cache(maxsize=4096)
def _tag(role: str, label: str) -> str:
    return f"{role}-{label}" if label else role
