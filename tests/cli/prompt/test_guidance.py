"""What the prompt says unasked: hints, suggestions, notes and colours."""
import re

from dotbc import DOTBC, run
from terminal import PROMPT, TerminalTest

# A line that falls into a trap, its answer, words of the hint, and a like line that does not.
TRAPS = [("1/3", "0", "scale -x", "6/3"),
         ("ibase=16; ibase=10; ibase; ibase=A", "16", "A", "obase=10"),
         ("ibase=16\robase=10; F+1; obase=A", "10", "A", "obase=10"),
         ("ibase=16\rff", "0", "FF", "ff"),
         ("scale=2; 17%5", "0", "mod( -x", "17%5"),
         ("1<<12", "1000000000000", "bshl -x", "bshl(1, 12)"),
         ("2*pi", "0", "pi(20) -x", "pi(3); define area(pi) { return pi }; area(3)"),
         ("PI", "99", "pi(20) -x", "A"),
         ("e^2", "0", "exp(1) -x", "e[0]"),
         ("ans+1", "1", "last -x", "last+1"),
         ("sqrt(2)", "1", "scale=20 -x", "sqrt(16); floor(2.5); irand(9); pi(0); isqrt(2)"),
         ("sin(1)", "0", "scale=20 -x", "sin(0); cos(0); log2(8)"),
         ("mean(1, 2)", "1", "scale=20 -x", "mean(1, 3); scale=1; mean(1, 2, 2); scale=0"),
         ("+5", "5", "last +", "-5; ++n"),
         ("- 5", "-5", "last -", "/* a comment */")]


class Suggestions(TerminalTest):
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

    def test_what_exact_mode_would_have_taken_names_it(self):
        t = self.prompt()
        for line in ("2^0.5", "1E3", "4K", "4k", "30deg", "2**3", "7//2", "5!", "6&3", "6|3", "~5",
                     "1?2:3", "2×3", "π", "band(-2, 255)"):
            self.assertRegex(t.ask(line), r"(error|warning): .* -x\b")


class Hints(TerminalTest):
    def test_each_comes_once_and_only_when_it_is_due(self):
        for lines, answer, words, harmless in TRAPS:
            with self.subTest(lines):
                t = self.prompt()
                self.assertNotIn("hint:", t.ask(harmless))
                first, second = ("".join(map(t.ask, ["ibase=A", *lines.split("\r")]))
                                 for _ in range(2))
                [hint] = re.findall("^hint: .*", first, re.MULTILINE)
                self.assertLessEqual(len(hint), 80)
                for word in words.split():
                    self.assertIn(word, hint)
                self.assertNotIn("hint:", second)
                for output in first, second:
                    self.assertEqual(output.splitlines()[-1], answer)

    def test_a_variable_that_was_set_gets_none(self):
        self.assertEqual(self.prompt().ask("pi = 0; e = 0; ans = 0; pi + e + ans"), "0\n")
        self.assertEqual(self.prompt("-D", "e=0").ask("e"), "0\n")

    def test_a_line_that_starts_with_a_product(self):
        t = self.prompt()
        self.assertRegex(t.ask("*2"), r"hint: .*last.*\n.*error: an operand is missing")
        self.assertNotIn("hint:", t.ask("/2"))

    def test_exact_mode_has_no_such_traps(self):
        t = self.prompt("-x")
        self.assertEqual(t.ask("digits=3; 1/3; pi; e; ans; sqrt(2); 1<<3; 17%5").split(),
                         ["0.333", "3.14", "2.72", "2.72", "1.41", "8", "2"])

    def test_a_loaded_file_gets_none(self):
        t = self.prompt()
        library = self.file("a.bc", "1/3; pi\ndefine g(n) { return sqrt(n) / 2 }\n")
        self.assertEqual(t.ask("load " + library) + t.ask("g(10)"), "0\n0\n1\n")
        self.assertIn("hint:", t.ask("1/3"))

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


class Assumption(TerminalTest):
    """Under -x, reals that agree to the limit count as equal."""
    ONE = "sin(1)^2 + cos(1)^2"

    def test_an_answer_that_rests_on_it_gets_a_note_each_time(self):
        t = self.prompt("-x")
        self.assertEqual(t.ask(f"x = {self.ONE}"), "")
        for line in "x == 1", "x == 1", "floor(x)", "x", "if (x >= 1) 1", "show x":
            self.assertRegex(t.ask(line), r"^(x = )?1\nnote: .*taken to be equal\n$")
            self.assertEqual(t.ask("x > 0; 1/3*3 == 1; 1 + exp(-100000) > 1"), "1\n1\n1\n")

    def test_so_does_a_command_at_a_terminal(self):
        self.assertRegex(self.launch([DOTBC, "-x", self.ONE + " == 1"]).finish()[1], "^1\nnote: ")
        with open(self.file("rows", "1\n")) as rows:
            t = self.launch([DOTBC, "-x", "--each", self.ONE + " == $1"], stdin=rows)
        self.assertRegex(t.finish()[1], "^1\nnote: ")

    def test_a_pipe_gets_none(self):
        result = run(self.ONE + " == 1\n", "-x")
        self.assertEqual((result.stdout, result.stderr), ("1\n", ""))


class Colours(TerminalTest):
    def test_errors_are_coloured_unless_no_color_is_set(self):
        for setting, is_coloured in (None, True), ("", True), ("1", False):
            t = self.prompt(NO_COLOR=setting)
            t.type("1/0\r")
            said = t.until("divide by zero") + t.until(PROMPT)
            self.assertEqual(bool(re.search(r"\x1b\[[0-9;]+m", said)), is_coloured)

    def test_a_pipe_gets_none(self):
        self.assertIn(": error: divide by zero", run("1/0\n", "-i").stderr)
