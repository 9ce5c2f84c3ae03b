"""Results that are longer than the screen."""
import re

from dotbc import DOTBC, run
from terminal import PROMPT, TerminalTest

LONG = str(7**5000)


def joined(output):
    return output.replace("\\\n", "")


class LongResults(TerminalTest):
    def assert_abridged(self, output, whole, note):
        line, said = output.splitlines()
        head, tail = line.split(" ... ")
        self.assertTrue(whole.startswith(head) and whole.endswith(tail), line)
        self.assertTrue(70 < len(line) < 80, line)
        self.assertRegex(said, f"^note: {note}; to see them all, .*print")

    def test_head_tail_length_and_the_way_to_see_it_all(self):
        for options in [], ["-x"]:
            t = self.prompt(*options)
            for sign in "", "-":
                output = t.ask(f"{sign}(7^5000)")
                self.assert_abridged(output, sign + LONG, f"{len(LONG)} digits")
                way = re.search("type (.*)", output)[1]
                self.assertEqual(joined(t.ask(way)), sign + LONG + "\n")

    def test_the_place_of_a_hidden_point_is_told(self):
        self.assert_abridged(self.prompt().ask("scale = 3000; 10^100 / 3"), "3" * 3100,
                             "3100 digits, 3000 after the point")
        self.assert_abridged(self.prompt("-x").ask("digits = 3000; 2/3"), "0." + "6" * 2999 + "7",
                             "3001 digits, 3000 after the point")

    def test_another_base(self):
        self.assert_abridged(self.prompt().ask("obase = 16; 2^20000 - 1"), "F" * 5000,
                             "5000 digits")

    def test_a_long_string(self):
        t = self.prompt("-x")
        self.assert_abridged(t.ask("fraction(1 / 7^5000)"), "1/" + LONG, f"{len(LONG) + 2} bytes")
        self.assertEqual(t.ask("print fraction(1 / 7^5000)"), f"1/{LONG}\n")

    def test_what_fits_the_screen_is_whole(self):
        t = self.prompt()
        self.assertEqual(joined(t.ask("10^1000")), f"{10**1000}\n")
        t.resize(100, 80)
        self.assertEqual(joined(t.enter("7^5000; 6*7\r", "\n42")).split()[-1], LONG)

    def test_print_and_printf_are_never_cut(self):
        t = self.prompt()
        for line in "print 7^5000", 'printf("%d", 7^5000)':
            self.assertEqual(joined(t.ask(line)), LONG + "\n")

    def test_nor_is_output_that_is_not_the_prompt_s(self):
        self.assertEqual(joined(run("7^5000\n", "-i", "-q").stdout), LONG + "\n")
        self.assertEqual(joined(self.launch([DOTBC, "-e", "7^5000"]).finish()[1]), LONG + "\n")
        t = self.launch([DOTBC, "-q", self.file("a.bc", "7^5000\n")])
        self.assertIn(LONG, joined(t.until(PROMPT).replace("\r", "")))
        with open(self.home / "out", "w") as out:
            t = self.launch([DOTBC], stdout=out)
        t.type("7^5000\rquit\r")
        t.finish()
        self.assertEqual(joined((self.home / "out").read_text()), LONG + "\n")
