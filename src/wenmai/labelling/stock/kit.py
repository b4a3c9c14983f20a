"""A kit is what training uses when it is told nothing: templates, settings and a bundled lexicon."""

from typing import NamedTuple

from wenmai.core.model import bundled, bundled_names
from wenmai.labelling.settings import Settings
from wenmai.labelling.templates import attributes_of, window
from wenmai.text.lexicon import Lexicon


class Kit(NamedTuple):
    """`generic` templates have `{}` for a lexicon column, and serve each column that no other reads."""

    templates: list[str]
    generic: list[str]
    settings: Settings
    home: str  # the bundled model whose lexicon this is, or that lexicon itself
    ignored: frozenset[str] = frozenset()  # columns of the bundled lexicon that are of no use here

    def lexicon(self) -> Lexicon | None:
        """The bundled lexicon. It is absent only while the recipes are building it."""
        return (
            getattr(bundled(self.home), "lexicon", bundled(self.home))
            if self.home in bundled_names()
            else None
        )

    def fitted(self, lexicon: Lexicon, columns: int = 1) -> list[str]:
        """The templates that suit this lexicon and this many columns of input."""
        read = {template: _columns_read(template) for template in self.templates}
        own = [name for name in lexicon.columns if name not in self.ignored.union(*read.values())]
        templates = [template for template, names in read.items() if names <= lexicon.columns.keys()]
        templates += [template.replace("{}", name) for name in own for template in self.generic]
        for name in (f"column{k}" for k in range(1, columns)):
            templates += window(f"{name}[0]", -2, 2) + window(f"{name}[0] {name}[1]", -2, 1)
            templates += [*window(f"{name}[0] {name}[1] {name}[2]", -2, 0), f"lower[0] {name}[0]"]
        return list(dict.fromkeys(templates))


def _columns_read(template: str) -> set[str]:
    return {name.partition(".")[2] for name in attributes_of([template]) if "." in name}
