"""The prompt as an editor: keys, continuation, pasting, completion, and the terminal's state."""
import re
import shutil
import signal
import termios

from dotbc import DOTBC, PATIENCE
from terminal import (ALT, BACKSPACE, LEFT, MORE, PROMPT, RIGHT, UP, TerminalTest, control,
                      pasted, plain)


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


class LinesForOneKey(TerminalTest):
    """A key may end no line, or several."""

    def test_enter_after_a_numeric_argument_enters_the_line(self):
        for argument in ALT + "3", ALT + "-", ALT + "1" + ALT + "2", ALT + "12":
            with self.subTest(argument):
                t = self.prompt()
                t.enter("1+1" + argument + "\r", "2")
                self.assertEqual(t.ask("7"), "7\n")

    def test_a_numeric_argument_repeats_a_key(self):
        self.prompt().enter(ALT + "3" + "+" + control("A") + "2" + control("E") + 2 * BACKSPACE
                            + "40\r", "42")

    def test_every_line_of_a_macro_runs(self):
        self.file(".inputrc", '"\\C-o": "x = 6\\nx * 7\\ndefine f(n) {\\nreturn n + x\\n}\\nf("\n')
        t = self.prompt()
        t.type(control("O"))
        t.until("42\r\n")
        t.until(PROMPT + "f(")
        self.assertEqual(t.ask("5)"), "11\n")
        self.assertEqual(self.history.read_text().splitlines(),
                         ["x = 6", "x * 7", r"define f(n) {\nreturn n + x\n}", "f(5)"])

    def test_a_macro_may_answer_read(self):
        self.file(".inputrc", '"\\C-o": "read() * 2\\n21\\n"\n')
        self.prompt().enter(control("O"), "42")

    def test_a_recorded_macro_replays_its_lines(self):
        t = self.prompt()
        t.ask("x = 11; y = 22")
        t.enter(control("X") + "(x\ry\r" + control("X") + ")", "22")
        self.assertIn("\n11\n", t.enter(control("X") + "e", "22"))

    def test_control_c_drops_the_rest_of_a_macro(self):
        self.file(".inputrc", '"\\C-o": "6*7; while (1) {}\\nx = 5\\n"\n')
        t = self.prompt()
        t.type(control("O"))
        t.until("42\r\n")
        t.type(control("C"))
        t.until(PROMPT)
        self.assertEqual(t.ask("x"), "0\n")

    def test_control_c_leaves_any_half_done_command(self):
        for mode, keys in [("emacs", ALT + "3"), ("emacs", control("X")),
                           ("emacs", control("]")), ("emacs", ALT + "p"), ("emacs", ALT + "[200~5"),
                           ("vi", ALT + "d"), ("vi", ALT + "r"), ("vi", ALT + "/")]:
            with self.subTest(mode=mode, keys=keys):
                self.file(".inputrc", f"set editing-mode {mode}\n")
                t = self.prompt()
                t.type("12" + keys)
                t.until("1")
                t.type(control("C"))
                t.until("^C")
                t.until(PROMPT)
                self.assertEqual(t.ask("77"), "77\n")


class Completion(TerminalTest):
    def assert_completes(self, t, start, whole):
        """The mark is typed only once Tab has answered, or the two would pass for a paste."""
        t.type(start)
        t.until(start)
        t.type("\t")
        while not t.unread:
            t.receive()
        t.type("~")
        self.assertEqual(start + plain(t.until("~")), whole)
        t.type(control("C"))
        t.until(PROMPT)

    def test_names_of_each_kind(self):
        t = self.prompt()
        t.ask("velocity = 1; weights[0] = 2; define zeta(n) { return n }")
        for start, whole in [("whi", "while"), ("defi", "define "), ("oba", "obase"),
                             ("1+isqr", "1+isqrt("), ("popc", "popcount("), ("2*vel", "2*velocity"),
                             ("wei", "weights"), ("(zet", "(zeta("), ("hel", "help"),
                             ("help trigo", "help trigonometry"), ("?popc", "?popcount"),
                             ("trigo", "trigo"), (" ", "     "), ("sho", "show"),
                             ("1+sho", "1+sho"), ("show v", "show velocity"),
                             ("show z", "show zeta"), ("time popc", "time popcount("),
                             ("digi", "digi")]:
            self.assert_completes(t, start, whole)

    def test_the_names_of_exact_mode(self):
        t = self.prompt("-x")
        for start, whole in ("digi", "digits"), ("2*an", "2*ans"), ("nume", "numerator("):
            self.assert_completes(t, start, whole)

    def test_files_after_load(self):
        path = self.file("my-rates.bc", "")
        self.assert_completes(self.prompt(), "load " + path[:-5], f"load {path} ")

    def test_a_tab_in_an_unmarked_paste_is_a_tab(self):
        for binding in "", "TAB: menu-complete\n", "set editing-mode vi\n":
            with self.subTest(binding):
                self.file(".inputrc", binding)
                t = self.prompt()
                t.type("q\t= 5\rdefine g(x) {\r\t\treturn\tx\t*\tq\t\r}\rg(111)\r")
                self.assertNotIn("\a", t.until("555\r\n"))
                self.assertEqual(self.history.read_text().splitlines()[-3:],
                                 ["q\t= 5", "define g(x) {\\n\t\treturn\tx\t*\tq\t\\n}", "g(111)"])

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
        t.type("bsh\t")
        t.until("\a")
        t.type("\t")
        self.assertEqual(plain(t.until(PROMPT)).split(), ["bshl", "bshr"])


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
        t.type("bnot" + ALT + "?")
        wide = plain(t.until(PROMPT)).splitlines()
        t.resize(24, 24)
        t.until(PROMPT)
        t.type(ALT + "?")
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
