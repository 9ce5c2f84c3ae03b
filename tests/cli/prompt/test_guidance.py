"""What the prompt says unasked or on request: help, hints, suggestions and colours."""
import re

from dotbc import DOTBC, run
from terminal import PROMPT, TerminalTest

# A line that falls into a trap, its answer, a word of the hint, and a like line that does not.
TRAPS = [("1/3", "0", "scale", "6/3"),
         ("ibase=16; ibase=10; ibase; ibase=A", "16", "A", "obase=10"),
         ("ibase=16\robase=10; F+1; obase=A", "10", "A", "obase=10"),
         ("ibase=16\rff", "0", "FF", "ff"),
         ("1E3", "193", "1e3", "1e3"),
         ("2^1.5", "2", "pow(", "2^2.0"),
         ("scale=2; 17%5", "0", "mod(", "17%5"),
         ("1<<12", "1000000000000", "bshl(", "bshl(1, 12)")]


class Help(TerminalTest):
    def test_every_listed_topic_has_a_page_that_fits_the_width(self):
        t = self.prompt()
        index = t.ask("help")
        self.assertEqual(t.ask("?"), index)
        topics = re.findall(r"^  (\w+) ", index, re.MULTILINE)
        self.assertLessEqual({"numbers", "trigonometry"}, set(topics))
        for topic in topics:
            page = t.ask(f"help {topic}")
            self.assertNotIn("no help", page)
            self.assertLess(max(map(len, page.splitlines())), 80, topic)

    def test_a_function_has_a_meaning_and_a_true_example(self):
        t = self.prompt("-l")
        page = t.ask("help round")
        for other in "?round", " ? round ", "help round()":
            self.assertEqual(t.ask(other), page)
        self.assertIn("away from zero", " ".join(page.split()))
        example, answer = re.search(r"Example: (.*)\n +(.*\n)", page).groups()
        self.assertEqual(t.ask(example), answer)

    def test_other_subjects(self):
        t = self.prompt()
        t.ask("define round(a) { return a }")
        for subject, said in [("while", "while (n"), ("s", "-l"), ("round", "your own"),
                              ("^", "integer power"), ("Nothing", "no help for 'Nothing'")]:
            for request in "help ", "?":
                self.assertIn(said, t.ask(request + subject))

    def test_the_program_s_own_help_wins(self):
        t = self.prompt()
        t.ask("help = 5; define help(x) { return 2 * x }")
        self.assertEqual(t.ask("help") + t.ask("help(4)"), "5\n8\n")
        self.assertEqual(t.ask("help++") + t.ask("help -1"), "5\n5\n")
        self.assertIn("topics", t.ask("?"))

    def test_a_pipe_has_no_help(self):
        self.assertEqual(run("help\n").stdout, "0\n")

    def test_exit_says_how_to_leave(self):
        t = self.prompt()
        self.assertRegex(t.ask("exit"), r"hint: .*quit.*\n0\n")
        t.ask("exit = 1")
        self.assertEqual(t.ask("exit"), "1\n")

    def test_an_undefined_function_suggests_a_name_or_the_library(self):
        t = self.prompt()
        t.ask("define volume(x) { return x }")
        for call, suggestion in ("sqr(2)", "sqrt()"), ("volmue(2)", "volume()"), ("s(1)", "-l"):
            self.assertIn(suggestion, t.ask(call))


class Hints(TerminalTest):
    def test_each_comes_once_and_only_when_it_is_due(self):
        for lines, answer, word, harmless in TRAPS:
            with self.subTest(lines):
                t = self.prompt()
                self.assertNotIn("hint:", t.ask(harmless))
                first, second = ("".join(map(t.ask, ["ibase=A", *lines.split("\r")]))
                                 for _ in range(2))
                self.assertIn(word, "".join(re.findall("^hint: .*", first, re.MULTILINE)))
                self.assertNotIn("hint:", second)
                for output in first, second:
                    self.assertEqual(output.splitlines()[-1], answer)

    def test_a_pipe_gets_none(self):
        for lines, answer, _, _ in TRAPS:
            result = run(lines.replace("\r", "\n") + "\n")
            self.assertEqual(result.stdout, answer + "\n")
            self.assertNotIn("hint:", result.stderr)
        self.assertEqual(run("10^5000\n", "-i").stderr, "")

    def test_they_go_to_standard_error(self):
        with open(self.home / "errors", "w") as errors:
            t = self.launch([DOTBC], stderr=errors)
        t.until(PROMPT)
        self.assertEqual(t.ask("1/3"), "0\n")
        self.assertTrue((self.home / "errors").read_text().startswith("hint: "))

    def test_a_result_longer_than_the_screen_has_its_digits_counted(self):
        t = self.prompt()
        self.assertNotIn("digits", t.ask("10^1000"))
        for _ in range(2):
            self.assertTrue(t.ask("-(10^2000)").endswith("0\nnote: 2001 digits\n"))
        t.resize(50, 80)
        t.type("10^2000; 6*7\r")
        self.assertNotIn("digits", t.until("42") + t.until(PROMPT))


class Colours(TerminalTest):
    def test_errors_are_coloured_unless_no_color_is_set(self):
        for setting, is_coloured in (None, True), ("", True), ("1", False):
            t = self.prompt(NO_COLOR=setting)
            t.type("1/0\r")
            said = t.until("divide by zero") + t.until(PROMPT)
            self.assertEqual(bool(re.search(r"\x1b\[[0-9;]+m", said)), is_coloured)

    def test_a_pipe_gets_none(self):
        self.assertIn(": error: divide by zero", run("1/0\n", "-i").stderr)
