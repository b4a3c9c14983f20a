"""Templates as a user gives them: a list or a file, in wenmai's notation or in that of CRF++.

    U03:%x[-1,0]/%x[0,1]    word[-1] column1[0]
    B01:%x[0,0]             edge word[0]

The notation is told by each line's first letter, since attributes are in lower case. A line with no cells,
such as a bare B, adds nothing: every model has the plain transitions, and they include a bias.
"""

import os
import re
from collections.abc import Iterable

from wenmai.core.errors import FileError, InputError, StrPath, listed, require
from wenmai.labelling.templates import attributes_of, patterns_of

_CELL = re.compile(r"%x\[\s*([+-]?\d{1,9})\s*,\s*(\d{1,2})\s*\]")
_NONE = "there are no templates in it that read the input: write one a line, such as lower[0] or U00:%x[0,0]"


def templates_of(given: StrPath | Iterable[str], word: str = "word") -> list[str]:
    """The templates in wenmai's notation, checked. `word` is the attribute that CRF++ calls column 0."""
    if not isinstance(given, str | os.PathLike):
        templates = [_template(line, word) for line in listed(given, "a list of templates")]
        require(any(templates), f"the list will not do: {_NONE}")
        return list(filter(None, templates))
    from wenmai.formats.lines import read_lines

    if isinstance(given, str) and "[" in given and not os.path.exists(given):
        raise InputError(f"expected a list of templates or the path of a file of them, not {given!r:.60}")
    templates = []
    for number, line in enumerate(read_lines(given), 1):
        try:
            templates.append(_template(line, word))
        except InputError as error:
            raise FileError(str(error), given, number) from None
    if not any(templates):
        raise FileError(_NONE, given)
    return list(filter(None, templates))


def reads_columns(templates: Iterable[str] | None) -> bool:
    """Whether the templates read any column of the input but the word."""
    return templates is not None and any(
        re.fullmatch(r"column\d+", name) for name in attributes_of(templates)
    )


def _template(line: str, word: str) -> str:
    """The line's template, or "" if it has none."""
    require(isinstance(line, str), f"a template is a str, not {line!r:.40}")
    line = line.strip()
    template = _from_crfpp(line, word) if line.startswith(("U", "B")) else line.partition("#")[0].strip()
    if template:
        patterns_of([template])
    return template


def _from_crfpp(line: str, word: str) -> str:
    line = re.split(r"\s#", line)[0]
    rest = _CELL.sub("", line)
    require(
        "%" not in rest and not re.search(r"\[[-+\d,\s]+\]", rest),
        f"cannot read the template {line!r:.60}; CRF++ writes each cell as %x[row,column]",
    )
    cells = [f"{f'column{int(c)}' if int(c) else word}[{int(row)}]" for row, c in _CELL.findall(line)]
    return " ".join(["edge"] * line.startswith("B") + list(dict.fromkeys(cells))) if cells else ""
