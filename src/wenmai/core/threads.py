"""Python threads over fixed chunks, with results in order.

Kernels release the GIL, chunks do not depend on the number of threads, and no thread outlives its
call. So results are the same at any thread count, and a forked process has nothing to repair.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, pairwise
from numbers import Integral
from operator import length_hint
from typing import Any, TypeVar

import numpy as np

from wenmai.core.errors import InputTypeError, require

T = TypeVar("T")
R = TypeVar("R")

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the steps done and the steps in all."""

Mapper = Callable[..., Iterator[Any]]

CHUNK = 1 << 15  # characters or tokens: enough to hide a hand-over of the GIL, few enough for the cache


def thread_count(threads: int | None) -> int:
    """`None` means every core that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    require(isinstance(threads, Integral) and threads > 0, f"threads must be 1 or more, not {threads!r}")
    return int(threads)


def reporter(progress: Progress | None) -> Progress:
    """The user's `progress`; for `None`, one that does nothing."""
    if progress is None:
        return lambda stage, done, total: None
    if not callable(progress):
        raise InputTypeError(f"progress must be a function of (stage, done, total), not {progress!r:.40}")
    return progress


@contextmanager
def workers(threads: int) -> Iterator[Mapper]:
    """A `map` that runs on the given number of threads."""
    if threads <= 1:
        yield map
        return
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and one call never needs it

    pool = ThreadPoolExecutor(threads)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def map_chunks(work: Callable[[list[T]], Sequence[R]], items: list[T], threads: int | None) -> list[R]:
    """Apply `work` to runs of items of about equal total length, and join the results."""
    totals = np.cumsum(np.fromiter(map(length_hint, items), np.int64, len(items)) + 1)
    cuts = [0, *(np.flatnonzero(np.diff(totals // CHUNK)) + 1).tolist(), len(items)]
    chunks = [items[start:end] for start, end in pairwise(cuts)] if items else []
    with workers(min(thread_count(threads), len(chunks))) as run:
        return list(chain.from_iterable(run(work, chunks)))
