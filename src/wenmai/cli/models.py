"""Models named on the command line, and a user's additions to the segmenter."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import click

from wenmai.cli.options import gathered
from wenmai.core.errors import FileError
from wenmai.core.model import load

if TYPE_CHECKING:
    from wenmai.segment import Segmenter


def load_kind(name: str, kinds: Collection[str]) -> Any:
    """The model at a path or with a bundled name, which must be of one of the kinds."""
    model = load(name)
    if model.kind not in kinds:
        *others, last = map(repr, kinds)
        wanted = f"{', '.join(others)} or {last}" if others else last
        raise FileError(f"this is a model of kind {model.kind!r}, but this command takes {wanted}", name)
    return model


def patterns_of(options: tuple[str, ...], name: str = "--pattern") -> dict[str, str]:
    """The values of an option that takes KIND=REGEX."""
    patterns: dict[str, str] = {}
    for given in options:
        kind, _, source = given.partition("=")
        if not (source and kind.replace("-", "_").isidentifier()):
            raise click.UsageError(f"{name} takes KIND=REGEX, as in 'sku=[A-Z]+-\\d+', not '{given}'.")
        if kind in patterns:
            raise click.UsageError(f"There are two patterns for {kind!r}: join them with |.")
        patterns[kind] = source
    return patterns


def written_symbols(model: Any) -> dict[str, Any]:
    """An HMM's symbols by the way a file writes them, since they may be numbers."""
    return {str(symbol): symbol for symbol in model.symbols}


class Additions:
    """The words and patterns to add to a segmenter."""

    def __init__(self, words: tuple[str, ...], force: bool, pattern: tuple[str, ...]) -> None:
        if force and not words:
            raise click.UsageError("--force applies to a dictionary: name one with --words.")
        self.dictionaries, self._force = words, force
        self._patterns = patterns_of(pattern)

    def added_to(self, segmenter: "Segmenter") -> "Segmenter":
        """A segmenter that has them."""
        for path in self.dictionaries:
            segmenter = segmenter.with_words(path, force=self._force)
        return segmenter.with_patterns(self._patterns) if self._patterns else segmenter


takes_additions = gathered(
    "additions",
    Additions,
    click.option(
        "--words",
        multiple=True,
        type=click.Path(readable=False),
        metavar="FILE",
        help="A dictionary of your own words, one a line; jieba's format and CSV work too. Repeatable.",
    ),
    click.option("--force", is_flag=True, help="Make those words tokens wherever they occur."),
    click.option(
        "--pattern",
        multiple=True,
        metavar="KIND=REGEX",
        help="Make each match one token of that kind. Repeatable.",
    ),
)
