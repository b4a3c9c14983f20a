"""The pipeline's compiled form: all the models run on one array of tokens, and objects are made last."""

from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_Substring
from cython.cimports.wenmai.analysis import Found, Labels, Part
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import i32, size
from cython.cimports.wenmai.document import Document, Entity, Sentence, Word
from cython.cimports.wenmai.entities.quantities import find_quantities
from cython.cimports.wenmai.entities.spans import SpanLabeller, write_spans
from cython.cimports.wenmai.labelling.scorer import Scorer
from cython.cimports.wenmai.segment.cutter import Cutter, Job
from cython.cimports.wenmai.text.characters import Class, class_of
from cython.cimports.wenmai.text.columns import Columns
from cython.cimports.wenmai.text.sentences import split_sentences
from cython.cimports.wenmai.text.tokens import Kind, Span, Tokens, fill_token, texts_of

from wenmai.entities.quantities import LABELS as QUANTITIES
from wenmai.entities.spans import Mention

LONGEST_SENTENCE = cython.declare(size, 2000)  # tokens; a text without sentence ends must not fill the memory
WORTH_SHARING = cython.declare(size, 128)  # tokens; for less, taking the GIL back costs more than the work


@cython.final
@cython.cclass
class Annotator:
    """One language's models. The fine tagger, if there is one, reads the first tagger's tags as a column."""

    language: str
    tagger: Scorer
    fine: Scorer
    recognizer: Scorer
    lemma: Any  # a function of (word, pos, tag), or None where a word is its own lemma
    rules: Any  # a function that lays a user's names and patterns over the entities, or None
    tag_column: Columns
    tags: tuple[str, ...]
    fine_tags: tuple[str, ...]
    types: tuple[str, ...]
    names: size
    symbol: size

    def __init__(
        self,
        language: str,
        tagger: Scorer,
        fine: Scorer | None,
        entities: SpanLabeller | None,
        lemma: Any,
        rules: Any,
    ):
        self.language, self.lemma, self.rules = language, lemma, rules
        self.tagger, self.fine = tagger, fine
        self.recognizer, types = (entities.scorer, entities.types) if entities else (None, ())
        self.tags, self.fine_tags = tagger.labels, (fine or tagger).labels
        # Chinese treebanks have next to no emoji, addresses or signs to learn from; the scanner knows them.
        self.symbol = self.tags.index("SYM") if language == "zh" and "SYM" in self.tags else -1
        self.tag_column = Columns(list(self.tags))
        self.types, self.names = types + QUANTITIES, len(types)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def annotate(self, found: cython.pointer[Found], arena: Arena) -> cython.int:
        n: size = found.tokens.count
        mark = arena.mark()
        self.tagger.label(cython.address(found.tokens), found.tags, arena)
        spans = cython.cast(cython.pointer[Span], arena.take(2 * n, cython.sizeof(Span)))
        i: size
        for i in range(n if self.symbol >= 0 else 0):
            if found.tokens.spans[i].kind in (Kind.SIGN, Kind.EMOJI, Kind.URL, Kind.EMAIL):
                found.tags[i] = self.symbol
        if self.fine is None:
            found.fine_tags = found.tags
        else:
            for i in range(n):
                spans[i] = self.tag_column.columns.spans[found.tags[i]]
            columns = cython.cast(cython.pointer[Tokens], arena.take(2, cython.sizeof(Tokens)))
            columns[0], columns[1] = (
                found.tokens,
                Tokens(cells=self.tag_column.columns.cells, spans=spans, count=n),
            )
            self.fine.label(columns, found.fine_tags, arena)

        path = cython.cast(Labels, arena.take(n, cython.sizeof(i32)))
        names: size = 0
        if self.recognizer is not None:
            self.recognizer.label(cython.address(found.tokens), path, arena)
            names = write_spans(path, n, spans)
        quantities: size = find_quantities(found.tokens, spans + n)
        for i in range(quantities):
            spans[n + i].kind += self.names
        found.entity_count = _merge(spans, names, spans + n, quantities, found.entities)
        arena.release(mark)
        return 0

    @cython.cfunc
    def sentence(self, text: str, found: Found, kinds: tuple[str, ...]) -> Sentence:
        spans: cython.pointer[Span] = found.tokens.spans
        sentence: Sentence = Sentence.__new__(Sentence)
        sentence.start, sentence.end = spans[0].start, spans[found.tokens.count - 1].end
        sentence.text = PyUnicode_Substring(text, sentence.start, sentence.end)
        sentence.language, sentence.tokens, sentence.entities = self.language, [], []
        texts: list[str] = texts_of(text, spans, found.tokens.count)
        word: Word
        i: size
        for i in range(found.tokens.count):
            word = Word.__new__(Word)
            fill_token(word, texts[i], spans[i], kinds)
            word.pos, word.tag, word.lemma = (
                self.tags[found.tags[i]],
                self.fine_tags[found.fine_tags[i]],
                word.text,
            )
            sentence.tokens.append(word)
        if self.lemma is not None:
            for word in sentence.tokens:
                word.lemma = self.lemma(word.text, word.pos, word.tag)
        if self.rules is not None:
            for start, end, label in self.overruled(sentence, texts, found):
                sentence.entities.append(_entity(text, spans[start].start, spans[end - 1].end, label))
            return sentence
        for i in range(found.entity_count):
            span: Span = found.entities[i]
            sentence.entities.append(
                _entity(text, spans[span.start].start, spans[span.end - 1].end, self.types[span.kind])
            )
        return sentence

    @cython.cfunc
    def overruled(self, sentence: Sentence, words: list[str], found: Found) -> list[Mention]:
        spans: cython.pointer[Span] = found.entities
        mentions = [
            Mention(spans[i].start, spans[i].end, self.types[spans[i].kind])
            for i in range(found.entity_count)
        ]
        spans = found.tokens.spans
        starts = [spans[i].start - sentence.start for i in range(len(words))]
        ends = [spans[i].end - sentence.start for i in range(len(words))]
        return self.rules(words, (sentence.text, starts, ends), mentions)


@cython.final
@cython.cclass
class Analyzer:
    """`load(0)` gives the annotator for Chinese and `load(1)` for English; each is called for when needed."""

    cutter: Cutter
    load: Any
    user_tag: Any
    chinese: Annotator
    english: Annotator

    def __init__(
        self, cutter: Cutter, load: Callable[[int], Annotator], user_tag: Callable[[str], str | None] | None
    ) -> None:
        self.cutter, self.load, self.user_tag = cutter, load, user_tag

    def one(self, text: object) -> Document:
        """The analysis of a text."""
        arena: Arena = Arena.__new__(Arena)
        tokens: Tokens = self.cutter.one(text, arena)
        part: Part = self.split(tokens, arena)
        if tokens.count < WORTH_SHARING:
            self.annotate(cython.address(part), 1, arena)
        else:
            with cython.nogil:
                self.annotate(cython.address(part), 1, arena)
        return self.document(text, part)

    def many(self, texts: Sequence[object]) -> list[Document]:
        """The analysis of each text."""
        arena: Arena = Arena()
        scratch: Arena = Arena()
        count: size = len(texts)
        jobs: cython.pointer[Job] = self.cutter.many(texts, arena)
        parts = cython.cast(cython.pointer[Part], arena.take(count, cython.sizeof(Part)))
        i: size
        for i in range(count):
            parts[i] = self.split(jobs[i].tokens, arena)
        with cython.nogil:
            self.annotate(parts, count, scratch)
        return [self.document(texts[i], parts[i]) for i in range(count)]

    @cython.cfunc
    def split(self, tokens: Tokens, arena: Arena) -> Part:
        """Find the sentences and their languages, and make room for their labels."""
        ends = cython.cast(Labels, arena.take(3 * tokens.count, cython.sizeof(i32)))
        entities = cython.cast(cython.pointer[Span], arena.take(tokens.count, cython.sizeof(Span)))
        found = cython.cast(Labels, arena.take(tokens.count, cython.sizeof(i32)))
        count: size = _shorten(found, split_sentences(tokens, found), ends)
        sentences = cython.cast(cython.pointer[Found], arena.take(count, cython.sizeof(Found)))
        around: size = _language(tokens, 1)
        i: size
        for i in range(count):
            first: size = ends[i - 1] if i else 0
            sentence: Tokens = Tokens(cells=tokens.cells, spans=tokens.spans + first, count=ends[i] - first)
            language: size = _language(sentence, around) if count > 1 else around
            tags: Labels = ends + tokens.count + first
            sentences[i] = Found(sentence, language, tags, tags + tokens.count, entities + first, 0)
            if language == 0 and self.chinese is None:
                self.chinese = self.load(0)
            if language == 1 and self.english is None:
                self.english = self.load(1)
        return Part(sentences, count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def annotate(self, parts: cython.pointer[Part], count: size, arena: Arena) -> cython.int:
        i: size
        k: size
        for i in range(count):
            for k in range(parts[i].count):
                if parts[i].sentences[k].language == 0:
                    self.chinese.annotate(parts[i].sentences + k, arena)
                else:
                    self.english.annotate(parts[i].sentences + k, arena)
        return 0

    @cython.cfunc
    def document(self, text: object, part: Part) -> Document:
        document: Document = Document.__new__(Document)
        document.text = str.__str__(cython.cast(str, text))  # the plain form of a subclass, such as NumPy's
        document.start, document.end = 0, len(document.text)
        document.sentences, document.tokens, document.entities = [], [], []
        k: size
        for k in range(part.count):
            annotator: Annotator = self.english if part.sentences[k].language else self.chinese
            sentence: Sentence = annotator.sentence(document.text, part.sentences[k], self.cutter.kinds)
            document.sentences.append(sentence)
            document.tokens.extend(sentence.tokens)
            document.entities.extend(sentence.entities)
        word: Word
        if self.user_tag is not None:
            for word in document.tokens:
                word.tag = self.user_tag(word.text) or word.tag
        return document


@cython.cfunc
def _entity(text: str, start: i32, end: i32, label: object) -> Entity:
    entity: Entity = Entity.__new__(Entity)
    entity.text, entity.start, entity.end = PyUnicode_Substring(text, start, end), start, end
    entity.label = label
    return entity


@cython.cfunc
@cython.exceptval(check=False)
def _shorten(ends: Labels, count: size, out: Labels) -> size:
    """Copy the sentences' ends, adding more wherever one is too long, and return their number."""
    written: size = 0
    end: size = 0
    i: size
    for i in range(count):
        while end < ends[i]:
            end = out[written] = min(end + LONGEST_SENTENCE, ends[i])
            written += 1
    return written


@cython.cfunc
@cython.exceptval(check=False)
def _language(tokens: Tokens, otherwise: size) -> size:
    """0 for Chinese, 1 for English. Chinese borrows Latin words far more freely than English does Han."""
    han: size = 0
    lower: size = 0
    other: size = 0
    i: size
    for i in range(tokens.count):
        if tokens.spans[i].kind == Kind.WORD:
            first: size = class_of(tokens.cells[tokens.spans[i].start])
            han += first == Class.HAN
            lower += first == Class.LOWER
            other += first == Class.UPPER
    return (han == 0 or lower > 2 * han) if han + lower + other else otherwise


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _merge(
    names: cython.pointer[Span], n: size, quantities: cython.pointer[Span], q: size, out: cython.pointer[Span]
) -> size:
    """Merge two ordered lists. Where they overlap the name stays, unless it is only part of the quantity."""
    count: size = 0
    i: size = 0
    k: size = 0
    while i < n or k < q:
        if k == q or (i < n and names[i].end <= quantities[k].start):
            out[count] = names[i]
            count, i = count + 1, i + 1
        elif i == n or quantities[k].end <= names[i].start:
            out[count] = quantities[k]
            count, k = count + 1, k + 1
        else:
            inside: cython.bint = quantities[k].start <= names[i].start and names[i].end <= quantities[k].end
            shorter: cython.bint = names[i].end - names[i].start < quantities[k].end - quantities[k].start
            if inside and shorter:
                i += 1
            else:
                k += 1
    return count
