"""Text from users, made harmless to a terminal."""

import re

# Inside a character class: what a terminal would obey, what ends a line or reorders it, and what UTF-8 lacks.
UNPRINTABLE = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"


def printable(text: str) -> str:
    r"""The text on one line, with each control character spelt out, as in `\x1b`."""
    if text.isprintable():
        return text
    return re.sub(f"[{UNPRINTABLE}]", lambda found: ascii(found[0])[1:-1], text)


def unbroken(text: str, space: str) -> str:
    """The text as one field: `space` for each run of blanks and controls, U+FFFD for a lone surrogate."""
    parts = re.split(r"[\s\x00-\x1f\x7f-\x9f]+", text)
    return re.sub(r"[\ud800-\udfff]", "\ufffd", space.join(filter(None, parts)))
