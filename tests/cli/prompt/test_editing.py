"""The prompt as an editor: keys, continuation, pasting, completion, and the terminal's state."""
import re
import shutil
import signal
import termios

from dotbc import DOTBC, PATIENCE
from terminal import (BACKSPACE, LEFT, MORE, PROMPT, RIGHT, UP, TerminalTest, control, pasted,
                      plain)


class Keys(TerminalTest):
    def test_a_line_can_be_edited(self):
        t = self.prompt()
        self.assertEqual(t.ask("13" + LEFT + "2" + RIGHT + "45" + BACKSPACE), "1234\n")
        self.assertEqual(t.ask("+1" + control("A") + "5" + control("E") + "0"), "15\n")
        self.assertEqual(t.ask(""), "")

    def test_a_character_of_several_bytes_is_edited_as_one(self):
        t = self.prompt()
        self.assertEqual(t.ask(f'"π≈é{BACKSPACE}{LEFT}→{RIGHT}3"'), "π→≈3\n")
        self.assertIn("*", t.ask("2×3").partition("error:")[2].splitlines()[0])

    def test_an_open_statement_gets_the_continuation_prompt(self):
        t = self.prompt()
        for *opening, closing, answer in [("define f(x) {", "", "return 2*x", "}; f(4)", "8\n"),
                                          ("if (1) {", "5", "}", "5\n"),
                                          ("for (i=0; i<2; i++)", "i", "0\n1\n"),
                                          ('"a', 'b"', "a\nb\n"), ("/* a", "*/ 6", "6\n"),
                                          ("12\\", "34", "1234\n")]:
            for line in opening:
                self.assertEqual(t.ask(line, then=MORE), "")
            self.assertEqual(t.ask(closing), answer)

    def test_errors_return_to_the_prompt_and_lose_nothing(self):
        t = self.prompt()
        t.ask("x = 7; define f(x) { return 1/x }")
        for mistake in "1 +* 2", "f(0)", "define f(x) { ) }", "2^2^70", "g()":
            self.assertIn("error:", t.ask(mistake))
            self.assertEqual(t.ask("x + f(1)"), "8\n")
        t.type("quit\r")
        self.assertEqual(t.finish()[0], 0)

    def test_a_paste_waits_for_enter_and_keeps_its_tabs(self):
        t = self.prompt()
        t.type(pasted("define f(x) {\r\treturn\tx\r}\rf(6)\r7"))
        t.until("7")
        t.type(" * 111\r")
        self.assertTrue(plain(t.until("\r\n777\r\n")).endswith("\n6"))
        self.assertEqual(self.history.read_text(),
                         "define f(x) {\\n\treturn\tx\\n}\\nf(6)\\n7 * 111\n")

    def test_control_r_searches(self):
        t = self.prompt()
        t.ask("111 * 3")
        t.ask("222 * 2")
        t.type(control("R") + "11\r")
        self.assertIn("reverse-i-search", t.until("333\r\n"))

    def test_inputrc_is_read_and_knows_our_name(self):
        (self.home / ".inputrc").write_text(
            '$if dotbc\n"\\C-o": "6*7"\n$else\n"\\C-o": "0"\n$endif\n')
        self.assertEqual(self.prompt().ask(control("O")), "42\n")


class Completion(TerminalTest):
    def assert_completes(self, t, start, whole):
        t.type(start + "\t~")
        self.assertEqual(plain(t.until("~")), whole)
        t.type(control("C"))
        t.until(PROMPT)

    def test_names_of_each_kind(self):
        t = self.prompt()
        t.ask("velocity = 1; weights[0] = 2; define zeta(n) { return n }")
        for start, whole in [("whi", "while"), ("defi", "define "), ("oba", "obase"),
                             ("1+sqr", "1+sqrt("), ("popc", "popcount("), ("2*vel", "2*velocity"),
                             ("wei", "weights"), ("(zet", "(zeta("), ("hel", "help"),
                             ("help trigo", "help trigonometry"), ("?popc", "?popcount"),
                             ("trigo", "trigo"), ("", "    ")]:
            self.assert_completes(t, start, whole)

    def test_a_misspelt_name_is_not_offered(self):
        t = self.prompt()
        t.ask("velocty; velocity = 1")
        self.assert_completes(t, "vel", "velocity")

    def test_a_tab_in_a_string_is_a_tab(self):
        t = self.prompt()
        t.type('print "sq\tb\\n"\r')
        t.until("\r\n")
        self.assertIn("sq\tb\r\n", t.until(PROMPT))

    def test_a_second_tab_lists_the_choices(self):
        t = self.prompt()
        t.type("bsh\t\t")
        self.assertEqual(plain(t.until(PROMPT)).split(), ["bsh", "bshl", "bshr"])


class TheTerminal(TerminalTest):
    def test_each_way_out_restores_it(self):
        for keys, rest in ("quit\r", "quit\n"), ("halt\r", "halt\n"), (control("D"), "\n"):
            t = self.prompt()
            self.assertNotEqual(t.modes(), t.first_modes)
            t.type(keys)
            self.assertEqual(t.finish(), (0, rest))
            self.assertEqual(t.modes(), t.first_modes)

    def test_a_fatal_signal_restores_it(self):
        t = self.prompt()
        t.process.terminate()
        self.assertEqual(t.finish()[0], -signal.SIGTERM)
        self.assertEqual(t.modes(), t.first_modes)

    def test_its_loss_ends_the_run(self):
        t = self.prompt()
        t.hang_up()
        self.assertIn(t.process.wait(PATIENCE), (0, 1, -signal.SIGHUP))

    def test_a_new_width_is_used_at_once(self):
        t = self.prompt()
        t.type("bnot\t\t")
        wide = plain(t.until(PROMPT)).splitlines()
        t.resize(24, 24)
        t.until(PROMPT)
        t.type("\t\t")
        narrow = plain(t.until(PROMPT)).splitlines()
        self.assertGreater(max(map(len, wide)), 24)
        self.assertLessEqual(max(map(len, narrow)), 24)
        self.assertIn("bnot64", "".join(narrow))

    def test_control_z_and_fg_bring_back_the_line(self):
        if not shutil.which("dash"):
            self.skipTest("needs dash, a shell that leaves the terminal's modes to its jobs")
        t = self.launch(["dash", "-i"], {"PS1": "shell> ", "ENV": None, "DOTBC": DOTBC})
        t.until("shell> ")
        t.ask('"$DOTBC"')
        t.ask("x = 100")
        t.type("x + 2")
        t.until("x + 2")
        t.type(control("Z"))
        t.until("shell> ")
        self.assertEqual(t.modes(), t.first_modes)
        t.type("fg\r")
        t.until(PROMPT + "x + 2")
        self.assertFalse(t.modes()[3] & termios.ICANON)
        self.assertEqual(t.ask(LEFT + "1"), "112\n")
        t.ask("quit", then="shell> ")

    def test_a_dumb_one_gets_no_escapes(self):
        t = self.prompt(TERM="dumb")
        t.type("1/0\r")
        self.assertNotIn("\x1b", t.until("^") + t.until(PROMPT))


class Reading(TerminalTest):
    def test_read_has_its_own_prompt_and_stays_out_of_the_history(self):
        t = self.prompt()
        t.ask("x = read()", then="read> ")
        self.assertEqual(t.ask("4" + LEFT + "-"), "")
        t.type(UP)
        t.until("x = read()")
        self.assertEqual(t.ask("; x", then="read> "), "")
        self.assertEqual(t.ask("12.5"), "12.5\n")
        self.assertEqual(self.history.read_text(), "x = read()\nx = read(); x\n")

    def test_a_question_takes_the_place_of_that_prompt_and_is_not_written_over(self):
        t = self.prompt()
        t.ask('print "Age? "; read() + 1', then="Age? ")
        t.type("99" + control("U") + "41\r")
        self.assertNotIn("\r", t.until("\r\n"))
        self.assertEqual(plain(t.until(PROMPT)), "42\n")

    def test_control_d_ends_only_the_read(self):
        t = self.prompt()
        for line, question in ("x = read()", "read> "), ('"x? "; x = read()', "x? "):
            t.ask("x = 3; " + line, then=question)
            t.type(control("D"))
            self.assertRegex(plain(t.until(PROMPT)), "^\n<stdin>.*end of input")
            self.assertEqual(t.ask("x"), "3\n")


class Settings(TerminalTest):
    def transcript(self, *arguments, **env):
        """Which of the banner and the prompts a short session shows."""
        t = self.launch([DOTBC, *arguments], env)
        t.type("{\rread() * 2 }\r21\rquit\r")
        status, output = t.finish()
        self.assertEqual(status, 0)
        self.assertIn("42\n", output)
        return " ".join(dict.fromkeys(re.findall(r"dotbc|>>>|\.\.\.|read>", output)))

    def test_options_and_variables(self):
        for arguments, env, shown in [
                ([], {}, "dotbc >>> ... read>"), (["-q"], {}, ">>> ... read>"),
                (["-P"], {}, "dotbc read>"), (["-R"], {}, "dotbc >>> ..."),
                (["--quiet", "--no-prompt", "--no-read-prompt"], {}, ""),
                ([], {"BC_ENV_ARGS": "-q -R"}, ">>> ..."),
                ([], {"BC_BANNER": "0"}, ">>> ... read>"), ([], {"BC_PROMPT": "0"}, "dotbc")]:
            with self.subTest(arguments=arguments, env=env):
                self.assertEqual(self.transcript(*arguments, **env), shown)

    def test_tty_mode_0_leaves_editing_to_the_terminal(self):
        t = self.prompt(BC_TTY_MODE="0")
        self.assertEqual(t.modes(), t.first_modes)
        self.assertEqual(t.ask("6*7"), "42\n")
        self.assertFalse(self.history.exists())

    def test_files_run_before_the_prompt(self):
        (self.home / "a.bc").write_text("x = 5\n")
        self.assertEqual(self.prompt(str(self.home / "a.bc")).ask("x"), "5\n")

    def test_an_expression_leads_to_the_prompt_only_on_request(self):
        self.assertEqual(self.launch([DOTBC, "-e", "6*7"]).finish(), (0, "42\n"))
        self.assertEqual(self.prompt("-e", "x=5", BC_EXPR_EXIT="0").ask("x"), "5\n")

    def test_redirected_output_gets_no_banner_or_prompt(self):
        with open(self.home / "out", "w") as out:
            t = self.launch([DOTBC], stdout=out)
        t.type("1/3\r" + control("D"))
        self.assertEqual(t.finish(), (0, "1/3\n"))
        self.assertEqual((self.home / "out").read_text(), "0\n")
