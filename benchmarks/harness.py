"""What the benchmarks share: their data, a fair clock, and Markdown tables.

Contenders take turns within one run and each keeps its best round, so a busy moment harms neither.
"""

import lzma
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path


def corpus(name: str) -> Path:
    """A file of the corpora, such as `research/zh/sighan-pku/test.txt.xz`."""
    if "WENMAI_CORPORA" not in os.environ:
        raise SystemExit("set WENMAI_CORPORA to the folder that holds open/ and research/")
    return Path(os.environ["WENMAI_CORPORA"]) / name


def lines(name: str) -> list[str]:
    """The lines of a corpus that are not blank."""
    with lzma.open(corpus(name), "rt", encoding="utf-8") as file:
        return [text for line in file if (text := line.strip())]


def chinese_texts() -> dict[str, list[str]]:
    """News and reviews that no bundled model has seen, as sentences and as clauses."""
    news = [line.replace(" ", "") for line in lines("research/zh/sighan-pku/test.txt.xz")]
    reviews = [line.partition("\t")[2] for line in lines("research/zh/online-shopping/test.tsv.xz")]
    return {
        f"{genre}, {unit}": [part for text in texts for part in re.findall(f"[^{ends}]+[{ends}]*", text)]
        for genre, texts in (("news", news), ("reviews", reviews))
        for unit, ends in (("sentences", "。！？"), ("clauses", "。！？，；"))
    }


def each(function: Callable[..., object], items: Iterable[object]) -> Callable[[], None]:
    """A job that calls the function once for each item."""

    def job() -> None:
        for item in items:
            function(item)

    return job


def race(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """The best wall-clock time of each job, in seconds."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            started = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - started)
    return best


def process(*arguments: str) -> tuple[float, float, str]:
    """Run Python with these arguments: its seconds, its peak memory in MB (on Linux), and what it printed."""
    # A child inherits its parent's peak, so a small process stands between this one and it.
    waiter = (
        "import resource, subprocess, sys, time; started = time.perf_counter();"
        "subprocess.run([sys.executable, *sys.argv[1:]], check=True, stderr=subprocess.DEVNULL);"
        "print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    output = subprocess.check_output([sys.executable, "-c", waiter, *arguments], text=True)
    printed, _, figures = output.rstrip().rpartition("\n")
    seconds, megabytes = map(float, figures.split())
    return seconds, megabytes, printed


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
