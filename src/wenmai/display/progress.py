"""Progress bars on standard error. They appear once a job has proved slow, and vanish when it ends."""

import sys
import time
from typing import TYPE_CHECKING, Self

from wenmai.display.terminal import printable

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

DELAY = 0.3  # seconds; a quicker job need not even import Rich


class Bars:
    """A `progress` callback with a bar for each stage, drawn only if standard error is a terminal.

    A total of 0 means that it is unknown.
    """

    def __init__(self, wanted: bool = True) -> None:
        self._wanted = wanted and sys.stderr is not None and sys.stderr.isatty()
        self._due = time.monotonic() + DELAY
        self._bars: Progress | None = None
        self._stages: dict[str, TaskID] = {}

    def __call__(self, stage: str, done: int, total: int) -> None:
        if not self._wanted or time.monotonic() < self._due:
            return
        if self._bars is None:
            self._bars = _made()
            self._bars.start()
        if stage not in self._stages:
            self._stages[stage] = self._bars.add_task(printable(stage), total=total or None, completed=done)
        self._bars.update(self._stages[stage], completed=done)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bars is not None:
            self._bars.stop()


def _made() -> "Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
