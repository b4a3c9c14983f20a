"""What only a real process shows: pipes, terminals, signals, locales and imports."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from subprocess import DEVNULL, PIPE

import pytest

pty = pytest.importorskip("pty")
WENMAI = [sys.executable, "-m", "wenmai"]


def finished(*arguments, **options):
    return subprocess.run([*WENMAI, *arguments], **{"stdout": PIPE, "stderr": PIPE} | options, timeout=120)


def on_terminal(command, *streams, **environment):
    """The exit status, and all that a terminal attached to these streams is sent."""
    screen, terminal = pty.openpty()
    attached = {"stdin": DEVNULL, "stdout": DEVNULL} | dict.fromkeys(streams, terminal)
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"} | environment
    shown = b""
    with subprocess.Popen(command, env=environment, **attached) as process:
        os.close(terminal)
        with suppress(OSError), open(screen, "rb", buffering=0) as reader:
            while chunk := reader.read(4096):
                shown += chunk
    return process.returncode, shown.decode()


@pytest.mark.parametrize("command", [["cut"], ["analyze"], ["cut", "--paragraphs"]])
def test_a_pipe_is_answered_at_once_and_ctrl_c_is_quiet(command):
    def interruptible():  # a test runner in the background ignores SIGINT, and its children would too
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with subprocess.Popen([*WENMAI, *command], bufsize=0, preexec_fn=interruptible, **pipes) as process:
        for word in ("tea", "茶"):
            process.stdin.write(word.encode() + b"\n" * len(command))
            assert word.encode() in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        result = finished("cut", "-t", "tea", stdout=pipe)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no device that is always full")
@pytest.mark.parametrize("arguments", ["cut -t tea", "cut -t tea -o /dev/full", "--help"])
def test_a_full_disk_is_one_line(arguments):
    with open("/dev/full", "wb") as full:
        result = finished(*arguments.split(), stdout=full)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert b"No space left" in line


def test_appending_to_the_input_is_refused(tmp_path):
    (path := tmp_path / "in.txt").write_text("tea\n")
    with open(path, "ab") as file:
        assert b"both the input" in finished("cut", path, stdout=file).stderr
    assert path.read_text() == "tea\n"


def test_json_is_utf8_in_any_locale():
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONUTF8": "1"}
    result = finished("analyze", "-t", "茶".encode() + b"\xff", env=environment)
    assert "茶" in result.stdout.decode()
    assert json.loads(result.stdout)["text"] == "茶\udcff"


def test_a_terminal_gets_a_table():
    status, shown = on_terminal([*WENMAI, "analyze", "-t", "[red]$5\x1b[2J"], "stdout")
    assert status == 0
    assert "\x1b[1m[red]$5\\x1b[2J" in shown
    assert "MONEY $5" in shown
    plain = on_terminal([*WENMAI, "cut", "-t", "茶"], "stdout", NO_COLOR="1", PYTHONIOENCODING="ascii")[1]
    assert plain.split() == ["\\u8336", "Span", "Word", "Kind", "0:1", "\\u8336", "word"]


def test_a_terminal_without_input_is_told_what_to_do():
    status, shown = on_terminal([*WENMAI, "cut"], "stdin", "stderr")
    assert status == 2
    assert "-t TEXT" in shown


def test_a_bar_is_drawn_only_where_the_output_is_not(tmp_path):
    (path := tmp_path / "[red]in.txt").write_text("tea\n")
    eager = "from wenmai.display import progress; progress.DELAY = 0; from wenmai.cli import main; main()"
    command = [sys.executable, "-c", eager, "cut", path]
    assert "[red]in.txt" in on_terminal([*command, "-o", tmp_path / "out"], "stdout", "stderr")[1]
    assert "in.txt" not in on_terminal(command, "stdout", "stderr")[1]
    assert subprocess.run([*command, "-o", tmp_path / "out"], stderr=PIPE).stderr == b""


def test_cut_imports_only_what_it_needs():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import wenmai.__main__"
    modules = subprocess.check_output([sys.executable, "-c", script, "cut", "-t", "茶"]).decode().split()
    assert "wenmai.cli.cut" in modules
    slow = {"rich", "regex", "chardet", "wenmai.cli.train", "wenmai.pipeline", "wenmai.labelling.training"}
    assert slow.isdisjoint(modules)
