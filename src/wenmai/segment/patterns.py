"""A user's regular expressions, whose matches are tokens."""

import re
from collections.abc import Mapping
from typing import Any

from wenmai.core.errors import InputError, InputTypeError, require

MOST_PATTERNS = 10_000
_FLAGS = {re.ASCII: "a", re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s", re.VERBOSE: "x"}


class Patterns:
    """Of overlapping matches the leftmost wins, then the longest, then the one whose kind came first."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        import regex

        require(len(sources) <= MOST_PATTERNS, f"a segmenter takes {MOST_PATTERNS:,} patterns at most")
        self.kinds = tuple(sources)
        self._compiled = []
        for kind, source in sources.items():
            try:
                self._compiled.append(regex.compile(source))
            except regex.error as error:
                raise InputError(f"the pattern for {kind!r} is not a regular expression: {error}") from error
        # Whole graphemes, from the first that can be seen to the last.
        blank = r"[\s\p{Cc}\p{Cf}]"
        self._visible = regex.compile(rf"(?s)(?!{blank}).(?:.*(?!{blank}).)?")
        self._grapheme = regex.compile(r"\X")

    def matches(self, text: str) -> list[tuple[int, int, int]]:
        """The (start, end, index of the kind) of each token, in order."""
        found: list[tuple[int, int, int]] = []
        searches = [self._next(kind, text, 0) for kind in range(len(self.kinds))]
        while searches := [search for search in searches if search[0] < len(text)]:
            found.append(min(searches, key=lambda search: (search[0], -search[1])))
            end = found[-1][1]
            searches = [
                search if search[0] >= end else self._next(search[2], text, end) for search in searches
            ]
        return found

    def _next(self, kind: int, text: str, position: int) -> tuple[int, int, int]:
        """The next match, trimmed of blanks and made of whole graphemes; else one at the text's end."""
        for match in self._compiled[kind].finditer(text, position):
            seen = self._visible.search(text, *match.span())
            if seen and self._is_edge(text, seen.start()):
                last = self._grapheme.match(text, seen.end() - 1)
                end = last.end() if last else seen.end()
                while not self._is_edge(text, end):
                    end += 1
                return seen.start(), end, kind
        return len(text), len(text), kind

    def _is_edge(self, text: str, at: int) -> bool:
        before = self._grapheme.match(text, at - 1, at + 1) if 0 < at < len(text) else None
        return not before or before.end() == at


def sources_of(patterns: Mapping[str, Any]) -> dict[str, str]:
    """The patterns as strings, which can be saved. A compiled pattern keeps its flags."""
    if not isinstance(patterns, Mapping):
        raise InputTypeError(
            f"expected a dict from kinds to regular expressions, not {type(patterns).__name__}"
        )
    sources = {}
    for kind, pattern in patterns.items():
        source = getattr(pattern, "pattern", pattern)
        if not (isinstance(kind, str) and kind and isinstance(source, str)):
            raise InputTypeError(
                f"expected a kind's name and a regular expression, not {kind!r}: {pattern!r}"
            )
        flags = getattr(pattern, "flags", 0)
        if not isinstance(pattern, re.Pattern):  # `regex` numbers this one flag differently
            flags = flags & ~re.ASCII | re.ASCII * bool(flags & 0x80)
        letters = "".join(letter for flag, letter in _FLAGS.items() if flags & flag)
        sources[kind] = f"(?{letters}){source}" if letters else source
    return sources
