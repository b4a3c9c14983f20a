"""Tokens: slices of a text, each with its offsets and kind."""

KINDS = (
    *("word", "number", "punctuation", "symbol", "emoji", "url", "email", "date", "time"),
    *("mention", "hashtag", "phone", "other"),
)
