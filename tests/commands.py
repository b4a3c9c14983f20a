"""Running the command line inside the test's own process."""

from click.testing import CliRunner

from wenmai.cli import main


def invoke(*arguments, input=None):
    return CliRunner().invoke(main, arguments, input, catch_exceptions=False)


def run(*arguments, input=None):
    """The standard output of a command that must succeed."""
    result = invoke(*arguments, input=input)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def fails(*arguments):
    """The message of a command that must fail, in one line and without output."""
    result = invoke(*arguments)
    assert result.exit_code in (1, 2)
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    assert line.startswith("wenmai: ")
    return line.removeprefix("wenmai: ")
