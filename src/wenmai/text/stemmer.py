"""English stems by Porter's algorithm or its successor, Snowball, both through PyStemmer."""

import threading

from wenmai.core.errors import InputError, InputTypeError

ALGORITHMS = {"snowball": "english", "porter": "porter"}

_stemmers = threading.local()  # a PyStemmer object holds the word in hand, so each thread has its own


def stem(word: str, method: str = "snowball") -> str:
    """The word in lower case without its endings. A stem need not be a word: `leaves` gives `leav`."""
    if not isinstance(word, str):
        raise InputTypeError(f"expected one word as a str, not {type(word).__name__} {word!r:.40}")
    if not isinstance(method, str) or method not in ALGORITHMS:
        raise InputError(f"the method is 'snowball' or 'porter', not {method!r:.40}")
    stemmer = getattr(_stemmers, method, None)
    if stemmer is None:
        from Stemmer import Stemmer

        stemmer = Stemmer(ALGORITHMS[method], 0)  # its cache costs more than it saves
        setattr(_stemmers, method, stemmer)
    word = word.lower().replace("’", "'")
    try:
        return stemmer.stemWord(word)
    except UnicodeEncodeError:  # PyStemmer cannot encode a lone surrogate, so stem what follows the last one
        start = 1 + max(i for i, letter in enumerate(word) if "\ud800" <= letter <= "\udfff")
        return word[:start] + stemmer.stemWord(word[start:])
