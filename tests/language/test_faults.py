"""Streams that fail, close or stay open."""
import os
import select
import signal
import subprocess
import unittest

import dotbc

ENDLESS_WRITERS = ["while (1) 1", 'while (1) "text"', "while (1) stream 65", "while (1) hex(1)"]


def start(*arguments, **options):
    return subprocess.Popen([dotbc.DOTBC, *arguments], env=dotbc.environment(), bufsize=0,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                            **options)


def ignore_sigpipe():
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)


class Faults(unittest.TestCase):
    def child(self, *arguments, **options):
        child = start(*arguments, **options)
        self.addCleanup(child.communicate)
        self.addCleanup(child.kill)
        return child

    def ask(self, child, question, answer):
        child.stdin.write(question)
        self.assertTrue(select.select([child.stdout], [], [], dotbc.PATIENCE)[0], "no answer")
        self.assertEqual(child.stdout.read(100), answer)

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_full_disk(self):
        runs = [["-e", program] for program in ["1", "1; halt", "limits", *ENDLESS_WRITERS]]
        for arguments in runs + [["-i"], ["-h"], ["-v"], ["pi", "10"]]:
            with self.subTest(arguments=arguments), open("/dev/full", "wb") as full:
                done = dotbc.run("1\n", *arguments, stdout=full)
                self.assertRegex(done.stderr, r"\Adotbc: error: .*No space left on device\n\Z")
                self.assertEqual(done.returncode, 1)

    def test_reader_leaves(self):
        for program in ENDLESS_WRITERS + ["while (1) { 1; for (i=0; i<10^7; i++) {} }"]:
            for prepare, status in [(None, -signal.SIGPIPE), (ignore_sigpipe, 1)]:
                with self.subTest(program=program, status=status):
                    reader, writer = os.pipe()
                    os.close(reader)
                    done = dotbc.run(program, stdout=writer, preexec_fn=prepare)
                    os.close(writer)
                    self.assertEqual((done.returncode, done.stderr), (status, ""))

    def test_closed_input(self):
        done = dotbc.run("", "-e", "1", "-f", "-", preexec_fn=lambda: os.close(0))
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "1\n", ""))
        done = dotbc.run("", "-e", "read()", preexec_fn=lambda: os.close(0))
        self.assertIn("end of", done.stderr)
        self.assertEqual(done.returncode, 1)

    def test_closed_output(self):
        done = dotbc.run("1\n", preexec_fn=lambda: os.close(1))
        self.assertIn("cannot write", done.stderr)
        self.assertEqual(done.returncode, 1)

    def test_closed_error_stream(self):
        done = dotbc.run("1/0\n2\n", preexec_fn=lambda: os.close(2))
        self.assertEqual((done.returncode, done.stdout), (1, "2\n"))

    def test_coprocess(self):
        child = self.child()
        self.ask(child, b"1+1\n", b"2\n")
        self.ask(child, b'"no newline"\n', b"no newline")
        self.ask(child, b"if (1) 3\n", b"3\n")
        self.ask(child, b"else 4\n5\n6+", b"5\n")
        self.ask(child, b"1\ndefine f(x) {\n", b"7\n")
        self.ask(child, b'return 2*x; }\n"x? "; f(read())\n', b"x? ")
        self.ask(child, b"4\n", b"8\n")
        self.ask(child, b"1 +* 2\n9\n", b"9\n")
        child.stdin.write(b"quit\n")
        self.assertEqual(child.wait(dotbc.PATIENCE), 1)

    def test_output_precedes_a_long_computation(self):
        self.ask(self.child(), b"1\nwhile (1) {}\n", b"1\n")

    def test_interrupt_ends_a_run_from_a_pipe(self):
        child = self.child(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.ask(child, b"1\n", b"1\n")
        child.send_signal(signal.SIGINT)
        self.assertEqual(child.wait(dotbc.PATIENCE), -signal.SIGINT)
