"""From raw text to sentences, words, tags, lemmas and entities."""

from collections.abc import Mapping
from typing import Any

from wenmai.analysis import Analyzer, Annotator
from wenmai.core.errors import InputTypeError, require
from wenmai.core.model import Model, Stored, bundled
from wenmai.document import Document
from wenmai.entities import EntityRecognizer
from wenmai.entities.spelt import reads_characters, spelling
from wenmai.segment import Segmenter
from wenmai.tag import Tagger

LANGUAGES = ("zh", "en")


class Pipeline(Model[str, Document]):
    """What `wenmai.analyze` runs, with your own models in place of any of the bundled ones.

    >>> pipeline = Pipeline(wenmai.load("zh/segmenter").with_words(["机器学习"]))

    Each sentence goes to the models of its language. Give `tagger` or `entities` as one model for all
    sentences, or as `{"zh": model}` for one language. A language's bundled models load when first needed.
    """

    kind = "pipeline"

    def __init__(
        self,
        segmenter: Segmenter | None = None,
        *,
        tagger: Tagger | Mapping[str, Tagger] | None = None,
        entities: EntityRecognizer | Mapping[str, EntityRecognizer] | None = None,
        lemmatizer: Model[Any, str] | None = None,
    ) -> None:
        self._own: dict[str, Any] = {
            "segmenter": _checked(segmenter, "segmenter"),
            "tagger": _by_language(tagger, "tagger"),
            "entities": _by_language(entities, "entities"),
            "lemmatizer": _checked(lemmatizer, "lemmatizer"),
        }
        self.segmenter: Segmenter = segmenter or bundled("zh/segmenter")
        user_tag = self.segmenter.user_tag if self.segmenter._has_tags else None
        self._analyzer = Analyzer(self.segmenter._cutter, self._annotator, user_tag)

    def __call__(self, text: str, /) -> Document:
        return self._analyzer.one(text)

    def _chunk(self, items: list[str]) -> list[Document]:
        return self._analyzer.many(items)

    def _annotator(self, number: int) -> Annotator:
        language = LANGUAGES[number]
        tagger, entities = (
            self._own[kind].get(language) or bundled(f"{language}/{kind}") for kind in ("tagger", "entities")
        )
        lemma = None
        if language == "en":
            lemma = (self._own["lemmatizer"] or bundled("en/lemmatizer")).for_tags(tagger.labels)
        fine = tagger.fine._labeller.scorer if tagger.fine else None
        labeller, rules = entities._labeller, getattr(entities, "_all_laid", None)
        if reads_characters(entities.words):
            labeller, rules = None, spelling(entities, rules)
        return Annotator(language, tagger._labeller.scorer, fine, labeller, lemma, rules)

    def _parts(self) -> dict[str, Any]:
        return self._own

    def _summary(self) -> dict[str, Any]:
        return {"own_models": [kind for kind, model in self._own.items() if model]}


def _by_language(models: Any, kind: str) -> dict[str, Any]:
    if not isinstance(models, Mapping):
        models = {} if models is None else dict.fromkeys(LANGUAGES, models)
    require(models.keys() <= set(LANGUAGES), f"the languages are 'zh' and 'en', not {list(models)}")
    return {language: _checked(model, kind) for language, model in models.items()}


def _checked(model: Any, kind: str) -> Any:
    if model is not None and not (isinstance(model, Stored) and model.kind == kind):
        raise InputTypeError(
            f"expected a model of kind {kind!r}, from wenmai.load or train, not {model!r:.60}"
        )
    require(
        getattr(model, "columns", 1) == 1,
        f"this {kind} model needs extra columns or features, which raw text lacks",
    )
    return model
