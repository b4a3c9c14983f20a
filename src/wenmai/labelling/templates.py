"""Feature templates: strings that say what the CRF may look at.

    "lower[-1] lower[0]"     the two attributes together, paired with the label at 0
    "edge shape[0]"          the attribute, paired with the labels at -1 and 0

Templates that differ only by a shift, such as "lower[-1]", "lower[0]" and "lower[1]", are gathered into
one *pattern*. A pattern is looked up once at each position and has the weights for all its shifts in one
row, as in Vaporetto (Akabe and others, 2024).
"""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from wenmai.core.errors import listed, require

REACH = 8  # how far a template may look from the position that it labels, as in CRF++
MOST_READINGS = 16  # in one template; features.pxd has room for them
_READING = re.compile(r"([^\s\[\]]+)\[([+-]?\d{1,9})\]")


class Pattern(NamedTuple):
    """Attributes read at offsets from an anchor, which score `size` positions from anchor + `first`."""

    readings: tuple[tuple[str, int], ...]
    first: int
    size: int
    edge: bool


TRANSITIONS = Pattern((), 0, 1, True)  # the plain weights of label pairs: an edge feature that reads nothing


def window(template: str, first: int, last: int) -> list[str]:
    """The template at each shift from `first` to `last`: `window("lower[0]", -1, 1)` is three templates."""
    edge, readings = _parse(template)
    return [
        "edge " * edge + " ".join(f"{name}[{offset + shift}]" for name, offset in readings)
        for shift in range(first, last + 1)
    ]


def patterns_of(templates: Iterable[str]) -> list[Pattern]:
    """Gather templates into patterns. `TRANSITIONS` is always the first."""
    shifts: dict[tuple[bool, tuple[tuple[str, int], ...]], set[int]] = {}
    for template in listed(templates, "a list of templates"):
        edge, readings = _parse(template)
        anchor = min(offset for _, offset in readings)
        require(
            all(abs(offset) <= REACH for _, offset in readings),
            f"the template {template!r} looks more than {REACH} positions away",
        )
        anchored = tuple((name, offset - anchor) for name, offset in readings)
        shifts.setdefault((edge, anchored), set()).add(-anchor)
    require(shifts, "there are no templates")
    patterns = [TRANSITIONS]
    for (edge, anchored), places in shifts.items():
        # Neighbouring shifts share a row. An edge row is a whole matrix, and large enough alone.
        runs = [(place - rank * (not edge), place) for rank, place in enumerate(sorted(places))]
        for _, run in groupby(runs, itemgetter(0)):
            members = [place for _, place in run]
            patterns.append(Pattern(anchored, members[0], len(members), edge))
    return patterns


def attributes_of(templates: Iterable[str]) -> list[str]:
    """The attributes that the templates read."""
    return list(dict.fromkeys(name for pattern in patterns_of(templates) for name, _ in pattern.readings))


def _parse(template: str) -> tuple[bool, list[tuple[str, int]]]:
    parts = template.split() if isinstance(template, str) else []
    edge = parts[:1] == ["edge"]
    readings = [(match[1], int(match[2])) for part in parts[edge:] if (match := _READING.fullmatch(part))]
    require(
        0 < len(readings) == len(parts) - edge <= MOST_READINGS,
        f"cannot read the template {template!r}; write 1 to 16 attributes, as in 'lower[-1] lower[0]'",
    )
    return edge, readings
