"""What a person sees of a factoring that would take for ever."""
import contextlib
import os
import pty
import re
import select
import signal
import subprocess
import unittest

import dotbc

HARD = (2**521 - 1) * (2**607 - 1)
PROGRAM = f'print "before\\n"; factor(2^3 * 1000003 * {HARD})\n'
REPORT = f"primes so far: 2^3 * 1000003\r\nnot yet split: {HARD}\r\n"


class Watch(unittest.TestCase):
    def start(self, program, *options):
        """Standard error is a terminal."""
        self.screen, terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        child = subprocess.Popen([dotbc.DOTBC, *options], stdin=subprocess.PIPE, stderr=terminal,
                                 stdout=subprocess.PIPE, text=True, env=dotbc.environment(),
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        os.close(terminal)
        self.addCleanup(child.communicate)
        self.addCleanup(child.kill)
        child.stdin.write(program)
        child.stdin.flush()
        return child

    def await_text(self, pattern):
        seen = ""
        while not re.search(pattern, seen):
            self.assertTrue(select.select([self.screen], [], [], dotbc.PATIENCE)[0], seen)
            seen += os.read(self.screen, 4096).decode()
        return seen

    def interrupt_the_curves(self, child):
        self.await_text(r"\r\d+:\d\d 340 digits, elliptic curves: \d+ of \d+ at B1=\d+; "
                        "found 1000003")
        child.send_signal(signal.SIGINT)
        self.await_text(re.escape(REPORT))

    def test_ctrl_c_reports_and_then_ends_a_script(self):
        child = self.start(PROGRAM + "7\n")
        self.interrupt_the_curves(child)
        self.assertEqual((child.wait(), child.stdout.read()), (-signal.SIGINT, "before\n"))

    def test_an_interactive_run_goes_on(self):
        child = self.start(PROGRAM, "-iq")
        self.interrupt_the_curves(child)
        child.stdin.write("factor(2^149 - 1)\nquit\n")
        child.stdin.flush()
        self.assertIn("86656268566282183151 * 8235109336690846723986161\n", child.stdout.read())

    def test_the_sieve_shows_its_relations(self):
        n = (2**107 - 1) * (2**127 - 1)
        child = self.start(f"totient({n})\n", "--threads=2")
        self.await_text(r"71 digits, quadratic sieve: \d+ of \d+ relations")
        child.send_signal(signal.SIGINT)
        self.await_text(f"primes so far: 1\r\nnot yet split: {n}\r\n")

    def test_no_line_waits_in_a_buffer(self):
        child = self.start(PROGRAM)
        seen = self.await_text("found 1000003")
        child.kill()
        child.wait()
        with contextlib.suppress(OSError):  # which is how Linux ends a terminal
            while more := os.read(self.screen, 4096):
                seen += more.decode()
        self.assertRegex(seen, r"found 1000003 \* 2\^3 *\Z")

    def test_one_long_step_is_shown_and_stopped(self):
        child = self.start("factor(3 * (2^132049 - 1))\n")
        self.await_text(r"39751 digits, testing for a prime; found 3")
        child.send_signal(signal.SIGINT)
        self.await_text(r"primes so far: 3\r\nnot yet split: 5127402762\d{39741}\r\n")

    def test_a_step_is_stopped_after_gmp_has_used_libdot(self):
        child = self.start("factor(2^110000 + 2^777 + 9)\n")
        self.await_text("testing for a prime")
        child.send_signal(signal.SIGINT)
        self.await_text(r"primes so far: .*\r\nnot yet split: \d+\r\n")

    def test_ctrl_c_is_itself_again_afterwards(self):
        child = self.start("factor(2^200)\nwhile (1) {}\n")
        child.stdin.close()
        child.stdin = None
        self.assertEqual(child.stdout.readline(), "2^200\n")
        child.send_signal(signal.SIGINT)
        self.assertEqual(child.wait(dotbc.PATIENCE), -signal.SIGINT)
