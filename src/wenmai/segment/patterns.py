"""A user's regular expressions, whose matches are tokens."""

from collections.abc import Mapping

from wenmai.core.errors import require
from wenmai.text.regexes import compiled

MOST_PATTERNS = 10_000


class Patterns:
    """Of overlapping matches the leftmost wins, then the longest, then the one whose kind came first."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        import regex

        require(len(sources) <= MOST_PATTERNS, f"a segmenter takes {MOST_PATTERNS:,} patterns at most")
        self.kinds = tuple(sources)
        self._compiled = [compiled(kind, source) for kind, source in sources.items()]
        # Whole graphemes, from the first that can be seen to the last.
        blank = r"[\s\p{Cc}\p{Cf}]"
        self._visible = regex.compile(rf"(?s)(?!{blank}).(?:.*(?!{blank}).)?")
        self._grapheme = regex.compile(r"\X")
        self._flag = regex.compile(r"[\U0001F1E6-\U0001F1FF]{2}")

    def matches(self, text: str) -> list[tuple[int, int, int]]:
        """The (start, end, index of the kind) of each token, in order."""
        found: list[tuple[int, int, int]] = []
        # At each flag, \X counts back to the start of their run. A letter and an accent have the same edges.
        plain = self._flag.sub("a\u0301", text)
        searches = [self._next(kind, text, plain, 0) for kind in range(len(self.kinds))]
        while searches := [search for search in searches if search[0] < len(text)]:
            found.append(min(searches, key=lambda search: (search[0], -search[1])))
            end = found[-1][1]
            searches = [
                search if search[0] >= end else self._next(search[2], text, plain, end) for search in searches
            ]
        return found

    def _next(self, kind: int, text: str, plain: str, position: int) -> tuple[int, int, int]:
        """The next match, trimmed of blanks and made of whole graphemes; else one at the text's end."""
        for match in self._compiled[kind].finditer(text, position):
            seen = self._visible.search(text, *match.span())
            if seen and self._is_edge(plain, seen.start()):
                last = self._grapheme.match(plain, seen.end() - 1)
                end = last.end() if last else seen.end()
                while not self._is_edge(plain, end):
                    end += 1
                return seen.start(), end, kind
        return len(text), len(text), kind

    def _is_edge(self, text: str, at: int) -> bool:
        before = self._grapheme.match(text, at - 1, at + 1) if 0 < at < len(text) else None
        return not before or before.end() == at
