"""A user's regular expressions, each under the name of what it finds."""

import re
from collections.abc import Mapping
from typing import Any

from wenmai.core.errors import InputError, InputTypeError

_FLAGS = {re.ASCII: "a", re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s", re.VERBOSE: "x"}


def compiled(kind: str, source: str) -> Any:
    """The pattern, ready to search with."""
    import regex

    try:
        return regex.compile(source)
    except regex.error as error:
        raise InputError(f"the pattern for {kind!r} is not a regular expression: {error}") from error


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
        sources[str.__str__(kind)] = f"(?{letters}){source}" if letters else source
    return sources
