"""Where recipes find their data and put their results."""

import lzma
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODELS = ROOT / "src" / "wenmai" / "models"


def corpus(name: str) -> Path:
    """A file of the open corpora, such as `zh/gcdt-wiki/train.txt.xz`. Recipes can reach no others."""
    if "WENMAI_CORPORA" not in os.environ:
        raise SystemExit("set WENMAI_CORPORA to the folder that holds open/")
    return Path(os.environ["WENMAI_CORPORA"]) / "open" / name


def lines(name: str) -> list[str]:
    """The lines of an open corpus, without their ends."""
    with lzma.open(corpus(name), "rt", encoding="utf-8") as file:
        return [line.rstrip("\n") for line in file]
