"""The `wenmai` command. Each subcommand is the function of that name in the module of that name.

Only the module that is asked for is imported. Commands raise errors; this is where they become messages.
"""

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

import wenmai
from wenmai.display.terminal import printable

COMMANDS = ("analyze", "cut", "label", "decode", "train", "build", "evaluate", "info")
FAILED, INTERRUPTED = 1, 130  # exit statuses; Click gives 2 to a mistake in the arguments


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"wenmai.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except BrokenPipeError:  # the reader has all that it wants, as with `| head`
            _discard_output()

    def main(self, *args: Any, **options: Any) -> NoReturn:
        options["standalone_mode"] = False  # so that errors come here
        try:
            sys.exit(super().main(*args, **options) or 0)
        except click.exceptions.NoArgsIsHelpError as error:
            error.show()
            sys.exit(error.exit_code)
        except click.UsageError as error:
            hint = f" (see '{error.ctx.command_path} --help')" if error.ctx else ""
            _fail(" ".join(error.format_message().split()).removesuffix(".") + hint, error.exit_code)
        except wenmai.Error as error:
            _fail(str(error))
        except OSError as error:
            _fail(f"{error.filename or '<stdout>'}: {error.strerror or error}")
        except MemoryError:
            _fail("out of memory: use shorter lines or less data")
        except (click.Abort, KeyboardInterrupt):
            _discard_output()
            sys.exit(INTERRUPTED)


@click.group(cls=_Commands, name="wenmai", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(wenmai.__version__, prog_name="wenmai", message="%(prog)s %(version)s")
def main() -> None:
    """Statistical NLP for Chinese and English: words, tags and entities, offline.

    \b
    Examples:
      wenmai analyze -t "李明去年在北京买了一台iPhone。"
      wenmai cut reviews.txt.gz -o words.txt
      wenmai train tagger train.conllu -o tagger.wenmai
    """


def _fail(message: str, status: int = FAILED) -> NoReturn:
    _discard_output()
    with suppress(OSError):
        click.echo(f"wenmai: {printable(message)}", err=True)
    sys.exit(status)


def _discard_output() -> None:
    """Output is flushed as it is written, so any that is left cannot be: stop Python trying again at exit."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        if sys.stdout is sys.__stdout__:
            os.dup2(nowhere.fileno(), 1)
