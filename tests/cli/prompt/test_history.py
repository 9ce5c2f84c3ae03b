"""The prompt's history and its file."""
import errno
import os
import resource
import signal
import stat
import unittest
from pathlib import Path

from dotbc import DOTBC, PATIENCE, run
from terminal import DOWN, MORE, PROMPT, UP, TerminalTest, control

# People keep this file for years, so this sample must load for ever.
SAMPLE = Path(__file__).with_name("history-sample")


class History(TerminalTest):
    def recall(self, t, keys):
        """Runs an earlier entry, and returns what it printed."""
        t.type(keys + control("E") + '; "~"\r')
        t.until('"~"')
        t.until("\n")
        printed = t.until("~").rpartition("\x1b[?2004l\r")[2]
        t.until(PROMPT)
        return printed.replace("\r", "")

    def install(self, content):
        self.history.parent.mkdir(parents=True)
        self.history.write_bytes(content)

    def test_arrows_recall_entries_without_blanks_or_repeats(self):
        t = self.prompt()
        for line in "11", "22", "22", " ", "33":
            t.ask(line)
        later = self.prompt()
        self.assertEqual(self.recall(t, 3 * UP), "11\n")
        self.assertEqual(self.recall(later, 3 * UP + DOWN), "22\n")

    def test_the_file_is_private_and_under_the_state_folder(self):
        self.prompt().ask("1")
        self.assertEqual(self.history.read_text(), "1\n")
        self.assertEqual(stat.S_IMODE(self.history.stat().st_mode), 0o600)

    def test_the_default_state_folder(self):
        for line, setting in enumerate([None, "", "relative"]):
            self.prompt(XDG_STATE_HOME=setting).ask(str(line))
        self.assertEqual((self.home / ".local/state/dotbc/history").read_text(), "0\n1\n2\n")

    def test_a_pipe_leaves_no_history(self):
        result = run("1\n", "-i", env={"XDG_STATE_HOME": str(self.home / "state")})
        self.assertTrue(result.stdout.endswith("1\n"))
        self.assertFalse(self.history.exists())

    def test_a_definition_is_one_entry_now_and_later(self):
        t = self.prompt()
        t.ask("define void f() {", then=MORE)
        t.ask('print "a\\n", 1\\', then=MORE)
        t.ask("2", then=MORE)
        t.ask("}")
        self.assertEqual(self.history.read_text(),
                         r'define void f() {\nprint "a\\n", 1\\\n2\n}' "\n")
        for each in self.prompt(), t:
            self.assertEqual(self.recall(each, UP + control("E") + "; f()"), "a\n12")

    def test_the_sample_loads(self):
        for age, answer in enumerate(["π\\\n\t", "1234\n", "42\n", "1024\n"], 1):
            with self.subTest(answer):
                self.setUp()
                self.install(SAMPLE.read_bytes())
                self.assertEqual(self.recall(self.prompt(), age * UP), answer)

    def test_a_damaged_file_loses_nothing(self):
        damaged = b"7\n\n\0\0\0\n\xff\\q\\\n8"
        self.install(damaged)
        t = self.prompt()
        t.ask("9")
        self.assertEqual(self.history.read_bytes(), damaged + b"\n9\n")
        self.assertEqual(self.recall(t, 2 * UP), "8\n")

    def test_two_prompts_keep_each_other_s_entries(self):
        first, second = self.prompt(), self.prompt()
        for number in range(6):
            (first, second)[number % 2].ask(str(number))
        for t in second, first:
            t.type(control("D"))
            t.finish()
        self.assertEqual(self.history.read_text().split(), list("012345"))

    def test_a_killed_prompt_keeps_even_the_entry_that_was_running(self):
        t = self.prompt()
        t.ask("1")
        t.ask("6*7; while (1) {}", then="42")
        t.process.kill()
        t.finish()
        self.assertEqual(self.history.read_text(), "1\n6*7; while (1) {}\n")

    def test_a_file_that_cannot_be_written_is_mentioned_once(self):
        self.history.mkdir(parents=True)
        t = self.prompt()
        self.assertRegex(t.ask("1"), r"history is not being saved.*\n1\n$")
        self.assertEqual(t.ask("2"), "2\n")
        self.assertEqual(self.recall(t, 2 * UP), "1\n")

    def limit_files(self, t, size):
        """As a full disk does, the limit cuts one write short and refuses the next."""
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        soft = hard if size is None else size
        resource.prlimit(t.process.pid, resource.RLIMIT_FSIZE, (soft, hard))

    @unittest.skipUnless(hasattr(resource, "prlimit"), "needs Linux's prlimit")
    def test_a_full_disk_is_named_and_leaves_whole_entries_and_saving_resumes(self):
        t = self.prompt()
        t.ask("1")
        self.limit_files(t, 6)
        self.assertRegex(t.ask("22222222"), f"not being saved.*{os.strerror(errno.EFBIG)}\n2+\n$")
        self.assertEqual(t.ask("33333333"), "33333333\n")
        self.assertEqual(self.history.read_text(), "1\n")
        self.limit_files(t, None)
        self.assertEqual(t.ask("4"), "4\n")
        self.assertEqual(self.history.read_text(), "1\n22222222\n33333333\n4\n")

        self.limit_files(t, 0)
        self.assertIn("not being saved", t.ask("5"))
        self.limit_files(t, None)
        t.type(control("D"))
        self.assertEqual(t.finish()[0], 0)
        self.assertTrue(self.history.read_text().endswith("\n4\n5\n"))

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_device_with_no_room(self):
        self.history.parent.mkdir(parents=True)
        self.history.symlink_to("/dev/full")
        self.assertIn(os.strerror(errno.ENOSPC), self.prompt().ask("1"))

    def unfinished(self, **env):
        self.setUp()
        t = self.prompt(**env)
        t.ask("define f(x) {", then=MORE)
        t.ask("auto y", then=MORE)
        t.type("y = x")
        t.until("y = x")
        return t

    def test_a_fatal_signal_saves_an_unfinished_statement(self):
        for number in signal.SIGHUP, signal.SIGTERM, signal.SIGINT:
            with self.subTest(number):
                t = self.unfinished(BC_SIGINT_RESET="0")
                t.process.send_signal(number)
                self.assertEqual(t.finish()[0], -number)
                self.assertEqual(t.modes(), t.first_modes)
                self.assertEqual(self.history.read_text(), r"define f(x) {\nauto y\ny = x" "\n")

    def test_so_does_the_loss_of_the_terminal(self):
        t = self.unfinished()
        t.hang_up()
        t.process.wait(PATIENCE)
        self.assertEqual(self.history.read_text(), r"define f(x) {\nauto y\ny = x" "\n")

    def test_a_hang_up_still_ends_a_computation(self):
        t = self.prompt()
        t.ask("6*7; while (1) {}", then="42")
        t.process.send_signal(signal.SIGHUP)
        self.assertEqual(t.finish()[0], -signal.SIGHUP)

    def test_commands_are_entries(self):
        t = self.prompt()
        for line in "show", "time 1", "help abs":
            t.ask(line)
        self.assertEqual(self.history.read_text(), "show\ntime 1\nhelp abs\n")

    def test_no_home_is_no_obstacle(self):
        t = self.launch([DOTBC], {"HOME": None, "XDG_STATE_HOME": None,
                                  "INPUTRC": str(self.home / ".inputrc")})
        t.until(PROMPT)
        self.assertEqual(t.ask("1"), "1\n")

    def test_the_variable_limits_what_is_recalled_but_not_the_file(self):
        t = self.prompt()
        for line in "1", "history = 2", "2", "3":
            t.ask(line)
        self.assertEqual(self.recall(t, 4 * UP), "2\n")
        self.assertTrue(self.history.read_text().startswith("1\n"))
