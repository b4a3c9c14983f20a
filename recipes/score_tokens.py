"""Score tokens and sentences against a CoNLL-U treebank, by character spans in its raw text.

python recipes/score_tokens.py [dev | test]
"""

import lzma
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from corpora import corpus

from wenmai.metrics import score_spans

Span = tuple[int, int]
Splitter = Callable[[str], Iterable[Span]]
"""Gives the start and end of each token, or of each sentence, in a text."""


def token_f1(tokenize: Splitter, path: Path) -> float:
    """F1 of syntactic words, with each sentence's text given alone."""
    return _f1((words, tokenize(text)) for _, text, words in gold_sentences(path))


def sentence_f1(split: Splitter, path: Path, paragraphs: bool = True) -> float:
    """F1 of sentences in whole documents. Spaces join sentences, and blank lines join any `paragraphs`."""
    return _f1((spans, split(text)) for text, spans in gold_documents(path, paragraphs))


def gold_sentences(path: Path) -> Iterator[tuple[str, str, list[Span]]]:
    """For each sentence: what it opens ("newdoc", "newpar" or ""), its text and the spans of its words."""
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for block in blocks:
        lines = block.split("\n")
        opens = next((mark for mark in ("newdoc", "newpar") if f"# {mark}" in block), "")
        text = next(line for line in lines if line.startswith("# text = ")).removeprefix("# text = ")
        spans, end = [], 0
        for number, form, *_ in (line.split("\t") for line in lines if not line.startswith("#")):
            if number.isdigit():
                start = text.index(form, end)
                end = start + len(form)
                spans.append((start, end))
        yield opens, text, spans


def gold_documents(path: Path, paragraphs: bool = True) -> Iterator[tuple[str, list[Span]]]:
    """Each document's text and the spans of its sentences."""
    text, spans = "", []
    for opens, sentence, _ in gold_sentences(path):
        if opens == "newdoc" and spans:
            yield text, spans
            text, spans = "", []
        if spans:
            text += "\n\n" if opens and paragraphs else " "
        spans.append((len(text), len(text) + len(sentence)))
        text += sentence
    yield text, spans


def _f1(pairs: Iterable[tuple[list[Span], Iterable[Span]]]) -> float:
    sides = ([[(*span, "") for span in spans] for spans in side] for side in zip(*pairs, strict=True))
    return 100 * score_spans(*sides).f1


def main(split: str = "dev") -> None:
    from wenmai.text.scanner import atoms
    from wenmai.text.sentences import sentence_spans

    print("treebank     tokens  sentences  without paragraphs")
    for name in ("ud-ewt", "ud-gum-open"):
        path = corpus(f"en/{name}/{split}.conllu.xz")
        tokens = token_f1(lambda text: (atom[:2] for atom in atoms(text)), path)
        marked, unmarked = (sentence_f1(sentence_spans, path, paragraphs) for paragraphs in (True, False))
        print(f"{name:12} {tokens:6.2f} {marked:10.2f} {unmarked:19.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
