"""Options that several commands share. Those that belong together reach a command as one object."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

import click

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="The input's encoding. UTF-8, UTF-16, GB18030, Big5 and Windows-1252 are detected without it.",
)
threads_option = click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="Threads to use; by default, every core."
)


def gathered(name: str, make: Callable[..., Any], *options: Decorator) -> Decorator:
    """Give a command the options, and in place of their values pass it `name=make(**values)`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def run(**values: Any) -> Any:
            own = {key: values.pop(key) for key in signature(make).parameters}
            return command(**values, **{name: make(**own)})

        decorated: Callable[..., Any] = run
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate
