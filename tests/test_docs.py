"""The examples in the docs and the docstrings run, and print what they say."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

import wenmai

ROOT = Path(__file__).parent.parent
PAGES = [
    path for path in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")] if ">>>" in path.read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_a_page(page, tmp_path, monkeypatch):
    if page.stem == "neural":
        pytest.importorskip("torch")
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```\w*\n(>>>.*?)```", page.read_text("utf-8"), re.DOTALL))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, page.name, None, 0)
    )
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize(
    "name", ["wenmai", "wenmai.segment", "wenmai.tag", "wenmai.entities", "wenmai.pipeline"]
)
def test_docstrings(name):
    results = doctest.testmod(importlib.import_module(name), extraglobs={"wenmai": wenmai})
    assert results.attempted
    assert not results.failed


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.*pytest$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")
    assert command in (ROOT / "README.zh.md").read_text("utf-8")
