"""Ctrl-C at the prompt."""
import re
import signal

import dotbc
from terminal import LEFT, MORE, PROMPT, UP, TerminalTest, control, pasted, plain

# Each is one long operation, and is put in an endless loop in case it should end.
HUGE = ["x = 7^(10^9)", "scale = 10^7; x = s(1)", "scale = 10^8; x = sqrt(2)",
        "scale = 10^8; x = a(1)", "scale = 10^8; x = 1 / 3^(10^6)", "x = f(10^8)"]


class Interrupts(TerminalTest):
    def started(self, *arguments, **env):
        t = self.prompt(*arguments, **env)
        t.ask("x = 3^100; v[1] = 5; define twice(n) { return 2 * n }")
        return t

    def interrupt(self, t):
        """Returns what is said before the next prompt, once it is seen that nothing was lost."""
        t.type(control("C"))
        said = plain(t.until("\n") + "\n" + t.until(PROMPT))
        self.assertEqual(t.ask("(x == 3^100) + twice(v[1])"), "11\n")
        return said

    def test_a_half_typed_line_is_dropped(self):
        t = self.started()
        t.type("x = 12" + LEFT + "~")
        t.until("~2")
        self.assertRegex(self.interrupt(t), r"^\x08*2?\^C\n$")
        self.assertNotIn("x = 1", self.history.read_text())

    def test_a_search_is_dropped(self):
        t = self.started()
        t.type(control("R") + "v")
        t.until("define twice")
        t.type(control("C"))
        t.until("^C")
        t.until(PROMPT)
        self.assertEqual(t.ask("x == 3^100"), "1\n")

    def test_an_open_statement_is_dropped_but_can_be_recalled(self):
        for opening in "define twice(n) {", '"a string', "/* a comment", "x = 1\\":
            t = self.started()
            t.ask(opening, then=MORE)
            self.interrupt(t)
            t.type(2 * UP)
            t.until(opening)

    def test_without_editing(self):
        t = self.started(BC_TTY_MODE="0")
        t.ask("{ x = 1", then=MORE)
        self.interrupt(t)

    def test_a_loop_is_stopped_and_its_calls_unwound(self):
        t = self.started()
        t.ask("define spin(x) { auto v[]; 6*7; while (1) v[1] += ++x }")
        t.ask("spin(1); x = 0", then="42\r\n")
        said = self.interrupt(t)
        self.assertRegex(said, r"(?m)^<stdin>:\d+:\d+: error: interrupted")
        self.assertIn("in spin()", said)

    def test_what_was_pasted_after_it_is_not_run(self):
        t = self.started()
        t.type(pasted("6*7; while (1) {}\rx = 0") + "\r")
        t.until("42\r\n")
        self.interrupt(t)

    def test_read_is_stopped(self):
        t = self.started()
        for line, question in ("x = read()", "read> "), ('"x? "; x = read()', "x? "):
            t.ask(line, then=question)
            self.assertIn("interrupted", self.interrupt(t))

    def test_a_huge_operation_is_stopped(self):
        if int(re.search(r"Memory in bytes *= (\d+)", dotbc.run("limits\n").stdout)[1]) < 3 << 30:
            self.skipTest("with under 3 GiB of memory, dotbc refuses these operations")
        for threads in 1, 4:
            t = self.started("-l", f"--threads={threads}")
            for work in HUGE:
                with self.subTest(work, threads=threads):
                    t.ask(f"while (1) {{ 6*7; {work} }}", then="42\r\n")
                    self.assertIn("interrupted", self.interrupt(t))

    def test_a_real_survives_being_stopped(self):
        t = self.started("-x")
        t.ask("y = 1; for (i=0; i<10^4; i++) y = cos(y); digits = 10^5; 6*7; y", then="42\r\n")
        self.assertIn("interrupted", self.interrupt(t))
        self.assertEqual(t.ask("digits = 45; y"),
                         "0.739085133215160641655312087673873404013411759\n")

    def test_printing_is_stopped(self):
        t = self.started()
        t.ask("print 10^(10^7) - 1", then="9999")
        said = self.interrupt(t)
        self.assertIn("interrupted", said)
        self.assertLess(len(said), 10**6)

    def test_a_loaded_file_is_stopped(self):
        t = self.started()
        t.ask("load " + self.file("spin.bc", "6*7; while (1) {}\nx = 0\n"), then="42\r\n")
        self.assertIn("interrupted", self.interrupt(t))

    def test_sigint_reset_0_lets_it_end_the_run(self):
        t = self.prompt(BC_SIGINT_RESET="0")
        t.type(control("C"))
        self.assertEqual(t.finish()[0], -signal.SIGINT)
        self.assertEqual(t.modes(), t.first_modes)
