"""Regular expressions whose groups are entities."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from wenmai.entities.spans import Mention
from wenmai.text.regexes import compiled

Layout = tuple[str, Sequence[int], Sequence[int]]  # a text, and where each of its tokens starts and ends


class Expressions:
    """Of entities that overlap the leftmost wins, then the longest, then the one whose rule came first."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        patterns = {name: compiled(name, source) for name, source in sources.items()}
        self._rules = [(pattern, _groups(pattern, name)) for name, pattern in patterns.items()]
        self.types = tuple(label for _, groups in self._rules for label in groups.values())

    def find(self, layout: Layout) -> list[Mention]:
        """The entities that start and end at the edges of tokens, in order."""
        text, starts, ends = layout
        first = {start: k for k, start in enumerate(starts)}
        after = {end: k for k, end in reversed(list(enumerate(ends, 1)))}
        found = []
        for pattern, groups in self._rules:
            for match in pattern.finditer(text):
                for group, label in groups.items():
                    for start, end in match.spans(group):
                        piece = text[start:end]
                        start, end = end - len(piece.lstrip()), start + len(piece.rstrip())
                        if start < end and start in first and end in after:
                            found.append(Mention(first[start], after[end], label))
        kept: list[Mention] = []
        for mention in sorted(found, key=lambda mention: (mention.start, -mention.end)):
            if not kept or kept[-1].end <= mention.start:
                kept.append(mention)
        return kept


def laid_out(words: Sequence[str]) -> Layout:
    """The text that some tokens most likely came from."""
    pieces, starts, ends = [], [], [0]
    for before, word in pairwise(["", *words]):
        space = " " * _are_spaced(before, word)
        pieces += [space, word]
        starts.append(ends[-1] + len(space))
        ends.append(starts[-1] + len(word))
    return "".join(pieces), starts, ends[1:]


def _are_spaced(before: str, after: str) -> bool:
    if not (before[-1:].strip() and after[:1].strip()) or len(before) == len(after) == 1:
        return False
    if before[-1] >= "\u2e80" or after[0] >= "\u2e80":  # Chinese, and its punctuation
        return False
    return before not in "([{“‘$£€¥#@-/" and after[0] not in ",.;:!?%)]}”’'" and after not in "-/"


def _groups(pattern: Any, name: str) -> dict[int, str]:
    """The groups that are entities, with their types: the named ones, or else all, or else the match."""
    if pattern.groupindex:
        return {number: group if group.isupper() else name for group, number in pattern.groupindex.items()}
    return dict.fromkeys(range(1, pattern.groups + 1) or [0], name)
