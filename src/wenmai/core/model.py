"""What all models share: they are made whole by their constructor, and saved as its arguments.

`_parts()` returns those arguments: JSON values, arrays and other stored things, nested freely.
Loading and unpickling call the constructor again, so its checks guard every way in.
"""

import copy
import json
import os
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from wenmai.core import modelfile
from wenmai.core.errors import Error, FileError, InputTypeError, ModelError, StrPath, listed
from wenmai.core.files import path_of
from wenmai.core.memory import Array
from wenmai.core.threads import map_chunks

In = TypeVar("In")
Out = TypeVar("Out")

# All that a model file can name. A class is imported when a file first needs it.
KINDS = {
    "lemmatizer": "wenmai.text.lemmatizer:Lemmatizer",
    "lexicon": "wenmai.text.lexicon:Lexicon",
    "crf": "wenmai.labelling.crf:CRF",
    "strongest": "wenmai.labelling.strongest:Strongest",
    "network": "wenmai.labelling.neural.network:Network",
    "counted-hmm": "wenmai.labelling.hmm:CountedHMM",
    "segmenter": "wenmai.segment:Segmenter",
    "dictionary-segmenter": "wenmai.segment.dictionary:DictionarySegmenter",
    "word-counts": "wenmai.segment.wordcounts:WordCounts",
    "tagger": "wenmai.tag:Tagger",
    "entities": "wenmai.entities:EntityRecognizer",
    "hmm": "wenmai.hmm:HMM",
    "entity-rules": "wenmai.entities.rules:RuleRecognizer",
    "pipeline": "wenmai.pipeline:Pipeline",
}
BUNDLED = os.path.join(os.path.dirname(os.path.dirname(__file__)), "models")


class Stored:
    """An immutable thing that can be saved, loaded and pickled."""

    kind: ClassVar[str]
    stored_as: ClassVar[str] = ""  # its name in KINDS, if its kind has several classes
    _about: Mapping[str, Any] = {}

    def _parts(self) -> dict[str, Any]:
        raise NotImplementedError

    def _summary(self) -> dict[str, Any]:
        """Sizes and settings worth showing to a person."""
        return {}

    def info(self) -> dict[str, Any]:
        """The model's kind, sizes, training options and provenance, as JSON values."""
        return copy.deepcopy({"kind": self.kind, **self._summary(), **self._about})

    def described(self, **about: Any) -> Self:
        """A copy whose `info` also has these JSON values, such as sources and a licence."""
        try:
            about = json.loads(json.dumps(about, default=_plain))
        except (TypeError, ValueError) as error:
            raise InputTypeError(f"a description takes strings, numbers, lists and dicts: {error}") from None
        other = type(self).__new__(type(self))
        other.__dict__.update(self.__dict__, _about={**self._about, **about})
        return other

    def save(self, path: StrPath) -> None:
        """Write one self-contained file, which `wenmai.load` reads."""
        write(self, path)

    def __reduce__(self) -> tuple[Any, ...]:
        return _make, (type(self), self._parts(), self._about)

    def __repr__(self) -> str:
        return f"<wenmai {self._about.get('name', self.kind)}>"


class Model(Stored, Generic[In, Out]):
    """A stored thing that maps one input to one output."""

    def __call__(self, item: In, /) -> Out:
        raise NotImplementedError

    def _chunk(self, items: list[In]) -> list[Out]:
        """One thread's share of a batch. Compiled models release the GIL around all of it."""
        return [self(item) for item in items]

    def batch(self, items: Iterable[In], threads: int | None = None) -> list[Out]:
        """The same as calling the model on each item, on `threads` threads (by default, every core)."""
        return map_chunks(self._chunk, listed(items, "a list of inputs"), threads)


def load(name: StrPath) -> Any:
    """Open a model file, or a bundled model such as `"zh/segmenter"`."""
    if isinstance(name, str) and name in bundled_names():
        return bundled(name)
    if not os.path.exists(path_of(name)):
        raise FileError(f"no such file; the bundled models are {', '.join(bundled_names())}", name)
    return _read(name)


@cache
def bundled(name: str) -> Any:
    """A bundled model. Models never change, so all callers share one copy."""
    return _read(os.path.join(BUNDLED, f"{name}.wenmai"))


@cache
def bundled_names() -> tuple[str, ...]:
    """The names that `load` knows."""
    return tuple(
        f"{language}/{file.removesuffix('.wenmai')}"
        for language in ("en", "zh")
        if os.path.isdir(folder := os.path.join(BUNDLED, language))
        for file in sorted(os.listdir(folder))
        if file.endswith(".wenmai")
    )


def write(model: Stored, path: StrPath, shared: Iterable[str] = ()) -> None:
    """Save a model. Bundled files share large parts: a part named in `shared` is saved as that name."""
    arrays: dict[str, Array] = {}
    links = set(shared)
    places: dict[int, str] = {}

    def pack(value: Any, place: str) -> Any:
        if isinstance(value, np.ndarray):
            place = places.setdefault(id(value), place)
            arrays[place] = value
            return {"$array": place}
        if isinstance(value, Stored):
            if value is not model and value._about.get("name") in links:
                return {"$bundled": value._about["name"]}
            parts = {name: pack(part, f"{place}.{name}") for name, part in value._parts().items()}
            return {"$kind": value.stored_as or value.kind, "about": dict(value._about), "parts": parts}
        if isinstance(value, Mapping):
            return {"$dict": [[key, pack(part, f"{place}.{key}")] for key, part in value.items()]}
        if isinstance(value, list | tuple) and len(value) > 64 and set(map(type, value)) == {str}:
            encoded = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(
                errors="surrogatepass"
            )
            arrays[place] = np.frombuffer(encoded, np.uint8)
            return {"$strings": place}  # a vocabulary would swell the header, which every reader must parse
        if isinstance(value, list | tuple):
            return [pack(part, f"{place}.{index}") for index, part in enumerate(value)]
        return value

    modelfile.write(path, pack(model, model.kind), arrays)


def _read(path: StrPath) -> Stored:
    description, arrays = modelfile.read(path)

    def unpack(value: Any) -> Any:
        match value:
            case list():
                return [unpack(part) for part in value]
            case {"$array": place}:
                return arrays[place]
            case {"$strings": place}:
                return json.loads(arrays[place].tobytes())
            case {"$dict": pairs}:
                return {key: unpack(part) for key, part in pairs}
            case {"$bundled": name} if name in bundled_names():
                return bundled(name)
            case {"$kind": kind, "about": dict(about), "parts": parts}:
                if kind not in KINDS:
                    raise ModelError(f"this wenmai has no model of kind {kind!r}; upgrade wenmai", path)
                module, name = KINDS[kind].split(":")
                cls = getattr(import_module(module), name)
                return _make(cls, {key: unpack(part) for key, part in parts.items()}, about)
        return value

    try:
        model = unpack(description)
        if not isinstance(model, Stored):
            raise TypeError("it describes no model")
    except FileError:
        raise
    except (Error, ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ModelError(f"the model is damaged ({error}); copy or train it again", path) from error
    return model


def _plain(value: object) -> Any:
    """A NumPy number as Python's."""
    if not isinstance(value, np.number | np.bool_):
        raise TypeError(f"{value!r:.40} is none of those")
    return value.item()


def _make(cls: type[Stored], parts: dict[str, Any], about: Mapping[str, Any]) -> Stored:
    model = cls(**parts)
    model._about = about
    return model
