"""Build the English lexicon. The tagger and the recogniser index its values, so rebuild them after it."""

from corpora import MODELS
from en_words import SOURCES, entries

from wenmai.text.lexicon import Lexicon

if __name__ == "__main__":
    lexicon = Lexicon.from_entries(entries())
    lexicon = lexicon.described(name="en/lexicon", licence="CC BY-SA 4.0", sources=SOURCES)
    (MODELS / "en").mkdir(exist_ok=True)
    lexicon.save(MODELS / "en" / "lexicon.wenmai")
    print(f"{len(lexicon):,} words and phrases")
