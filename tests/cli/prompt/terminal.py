"""dotbc on a pseudo-terminal. Tests wait for what it writes, never for a time to pass."""
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path

from dotbc import DOTBC, PATIENCE, environment

PROMPT, MORE = ">>> ", "... "
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
BACKSPACE, ALT = "\x7f", "\x1b"
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\x1b[=>]|[\r\a]")


def control(letter):
    return chr(ord(letter) - ord("@"))


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def plain(output):
    return ESCAPES.sub("", output)


def take_terminal():
    fcntl.ioctl(next(filter(os.isatty, range(3))), termios.TIOCSCTTY, 0)
    for number in signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP:
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    def __init__(self, command, env, **streams):
        self.keyboard, device = os.openpty()
        self.resize(24, 80)
        self.first_modes = self.modes()
        self.unread = b""
        streams = {"stdin": device, "stdout": device, "stderr": device, **streams}
        self.process = subprocess.Popen(command, env=env, start_new_session=True,
                                        preexec_fn=take_terminal, **streams)
        os.close(device)

    def resize(self, rows, columns):
        fcntl.ioctl(self.keyboard, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def modes(self):
        return termios.tcgetattr(self.keyboard)

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def receive(self):
        """False once the program has let go of the terminal."""
        if not select.select([self.keyboard], [], [], PATIENCE)[0]:
            raise AssertionError(f"nothing follows {self.unread[-1000:]}")
        try:
            more = os.read(self.keyboard, 1 << 16)
        except OSError:
            return False
        self.unread += more
        return bool(more)

    def until(self, text):
        """Takes the output through this text, and returns what came before it."""
        while text.encode() not in self.unread:
            if not self.receive():
                raise AssertionError(f"the output ends with no {text!r}: {self.unread[-3000:]}")
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode(errors="replace")

    def ask(self, keys, then=PROMPT):
        """Types keys and Enter, and returns the plain output from there to the next prompt.
        The keys must not make readline draw the prompt again."""
        self.type(keys + "\r")
        self.until("\n")
        return plain(self.until(then))

    def enter(self, keys, last_printed):
        """Types keys that may hold many lines, and returns the plain output up to that line."""
        self.type(keys)
        said = plain(self.until(last_printed + "\r\n"))
        self.until(PROMPT)
        return said

    def finish(self):
        """The exit status and the rest of the output."""
        while self.receive():
            pass
        return self.process.wait(PATIENCE), plain(self.unread.decode())

    def hang_up(self):
        if self.keyboard is not None:
            os.close(self.keyboard)
        self.keyboard = None

    def close(self):
        self.hang_up()
        self.process.kill()
        self.process.wait()


class TerminalTest(unittest.TestCase):
    """Each test has a home of its own."""

    def setUp(self):
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        self.home = Path(home.name)
        self.history = self.home / "state/dotbc/history"

    def launch(self, command, env=None, **streams):
        """A setting of None is taken out of the environment."""
        settings = environment(**{
            "HOME": str(self.home), "XDG_STATE_HOME": str(self.home / "state"), "TERM": "xterm",
            "LC_ALL": "C.UTF-8", "INPUTRC": None, "LINES": None, "COLUMNS": None, **(env or {})})
        (self.home / ".inputrc").touch()  # Or the system's would be read.
        terminal = Terminal(command, {name: text for name, text in settings.items()
                                      if text is not None}, **streams)
        self.addCleanup(terminal.close)
        return terminal

    def file(self, name, content):
        (self.home / name).write_text(content)
        return str(self.home / name)

    def prompt(self, *arguments, **env):
        """A dotbc that has shown its first prompt."""
        terminal = self.launch([DOTBC, *arguments], env)
        terminal.until(PROMPT)
        return terminal
