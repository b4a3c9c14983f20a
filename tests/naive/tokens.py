"""Gaps and numbers, by regular expressions."""

import regex

LINE_END = regex.compile(r"\r\n|[\n\r\v\f\x85\u2028]")
NUMBER = regex.compile(r"(?:\d{1,3}(?:,\d{3}(?!\d))+|\d+)(?:\.\d+)*|\S")


def gap(between):
    """The `Gap` of the characters between two tokens."""
    lines = len(LINE_END.findall(between)) + 2 * between.count("\u2029")
    return 1 + min(lines, 2) if regex.search(r"[\s\p{Cc}]", between) else 0


def numbers(text):
    """The tokens of a text that has only digits and single commas."""
    return NUMBER.findall(text)
