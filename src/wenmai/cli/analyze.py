"""`wenmai analyze`: text to sentences, words, tags, lemmas and entities."""

import os
from collections.abc import Sequence
from typing import Any

import click

from wenmai.cli.models import Additions, load_kind, patterns_of, takes_additions
from wenmai.cli.options import threads_option
from wenmai.cli.output import Output, writes
from wenmai.cli.texts import Answer, Texts, reads_texts
from wenmai.core.model import bundled, bundled_names
from wenmai.display import conllu, jsonl, table
from wenmai.pipeline import LANGUAGES, Pipeline

BY_LANGUAGE = ("tagger", "entities")
KINDS = ("segmenter", *BY_LANGUAGE, "lemmatizer", "pipeline")
Place = tuple[str, str | None]  # a kind of model, and its language if each has its own


@click.command()
@reads_texts
@writes("table", "jsonl", "conllu", usual="jsonl")
@click.option(
    "-m",
    "--model",
    "models",
    multiple=True,
    metavar="MODEL",
    help="A model to use in place of the bundled one of its kind, or a saved pipeline. "
    "zh=MODEL or en=MODEL keeps a tagger or an entity model to one language. Repeatable.",
)
@takes_additions
@click.option(
    "--names",
    multiple=True,
    type=click.Path(readable=False),
    metavar="FILE",
    help="Entities of your own: a name, a tab and its type on each line. Repeatable.",
)
@click.option(
    "--entity",
    multiple=True,
    metavar="TYPE=REGEX",
    help="Make each match, or its groups, an entity. Repeatable.",
)
@threads_option
def analyze(
    texts: Texts,
    output: Output,
    models: tuple[str, ...],
    additions: Additions,
    names: tuple[str, ...],
    entity: tuple[str, ...],
    threads: int | None,
) -> None:
    """Find sentences, words, tags, lemmas and entities.

    Reads FILES (plain, .gz or .xz), standard input or -t TEXT. Each line is one text, and offsets count
    characters from its start.

    \b
    Examples:
      wenmai analyze -t "李明去年在北京买了一台iPhone。"
      wenmai analyze novel.txt --paragraphs --format conllu -o novel.conllu
      wenmai analyze notes.txt --model zh=drugs.wenmai --words drugs.txt
    """
    output.refuse_to_replace(*models, *names, *additions.dictionaries)
    pipeline = _pipeline(_places(models), additions, names, patterns_of(entity, "--entity"))
    answers: dict[str, Answer] = {
        "table": lambda block, first: table.documents(pipeline.batch(block, threads), output.colour),
        "jsonl": lambda block, first: jsonl.documents(pipeline.batch(block, threads)),
        "conllu": lambda block, first: conllu.documents(pipeline.batch(block, threads), first),
    }
    texts.stream(answers[output.format], output)


def _places(names: tuple[str, ...]) -> dict[Place, Any]:
    """Each model, under the places that it takes."""
    places: dict[Place, Any] = {}
    for name in names:
        model, languages = _load(name)
        for language in languages:
            if (model.kind, language) in places:
                remedy = "write zh=MODEL and en=MODEL" if language else "give only one"
                raise click.UsageError(f"{name} is a second model of kind {model.kind!r}: {remedy}.")
            places[model.kind, language] = model
    return places


def _load(name: str) -> tuple[Any, Sequence[str | None]]:
    """A model and the languages that it is for: the one named, a bundled model's own, or else all."""
    language, _, rest = name.partition("=")
    named = language in LANGUAGES and bool(rest) and not os.path.exists(name)
    model = load_kind(rest if named else name, KINDS)
    if model.kind not in BY_LANGUAGE:
        if named:
            raise click.UsageError(f"There is one {model.kind} for all texts: leave out '{language}='.")
        return model, [None]
    if named:
        return model, [language]
    return model, [name.partition("/")[0]] if name in bundled_names() else LANGUAGES


def _pipeline(
    places: dict[Place, Any], additions: Additions, names: tuple[str, ...], patterns: dict[str, str]
) -> Pipeline:
    """The saved pipeline, if there is one, with the other models in place of its own."""
    saved = places.pop(("pipeline", None), None)
    parts = dict(saved._parts()) if saved else {}
    for (kind, language), model in places.items():
        parts[kind] = {**parts.get(kind, {}), language: model} if language else model
    parts["segmenter"] = additions.added_to(parts.get("segmenter") or bundled("zh/segmenter"))
    for language in LANGUAGES if names or patterns else ():
        model = parts.get("entities", {}).get(language) or bundled(f"{language}/entities")
        for path in names:
            model = model.with_dictionary(path)
        model = model.with_patterns(patterns) if patterns else model
        parts["entities"] = {**parts.get("entities", {}), language: model}
    return Pipeline(**parts)
