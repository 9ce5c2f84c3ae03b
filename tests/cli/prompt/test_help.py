"""The banner and `help`, in both modes."""
import re

from dotbc import DOTBC, run
from terminal import PROMPT, TerminalTest

MODES = [], ["-l"], ["-x"]


def topics_of_functions(index):
    return index.partition("built-in functions:")[2].split()


class Pages(TerminalTest):
    def test_the_banner_and_the_index_name_the_mode(self):
        for options in MODES:
            t = self.launch([DOTBC, *options])
            for text in t.until(PROMPT), t.ask("help"):
                self.assertEqual("exact mode" in text, options == ["-x"])

    def test_every_listed_topic_has_a_page_that_fits_the_screen(self):
        for options in MODES:
            t = self.prompt(*options)
            index = t.ask("help")
            self.assertEqual(t.ask("?"), index)
            topics = re.findall(r"^  (\w+)  ", index, re.MULTILINE) + topics_of_functions(index)
            self.assertLessEqual({"numbers", "commands", "trigonometry"}, set(topics))
            for topic in "", *topics:
                lines = t.ask(f"help {topic}").splitlines()
                self.assertNotIn("no help", lines[0])
                self.assertLess(max(map(len, lines)), 80, topic)
                self.assertLess(len(lines), 24, topic)

    def test_ways_to_ask(self):
        t = self.prompt()
        page = t.ask("help round")
        self.assertIn("away from zero", " ".join(page.split()))
        for other in "?round", " ? round ", "help round(x)", "help(round)", 'help "Round"':
            self.assertEqual(t.ask(other), page)

    def test_other_subjects(self):
        t = self.prompt()
        t.ask("define round(a) { return a }")
        for subject, said in [("while", "while (n"), ("round", "your own"), ("-x", "dotbc -x"),
                              ("^", "integer power"), ("Xyzzy", "no help for 'Xyzzy'")]:
            for request in "help ", "?":
                self.assertIn(said, t.ask(request + subject))

    def test_exact_mode_has_its_own_rules(self):
        bc, exact = self.prompt(), self.prompt("-x")
        for subject, of_bc, of_exact in [("^", "integer power", "any real power"),
                                         ("scale", "are cut", "scale does nothing"),
                                         ("?", "no help", "c ? a : b"),
                                         ("band", "size. Signs", "size.\n"),
                                         ("cbrt", "x, to scale places.", "root of x.\n")]:
            self.assertIn(of_bc, bc.ask("help " + subject))
            self.assertIn(of_exact, exact.ask("help " + subject))

    def test_a_word_that_is_no_name_is_searched_for(self):
        t = self.prompt()
        for words, finds in [("prime", "isprime( nextprime( factor("), ("degrees", "r2d( d2r("),
                             ("square root", "sqrt("), ("AVERAGE", "mean("), ("minimum", "min("),
                             ("remainder", "mod( operators"), ("comments", "statements"),
                             ("modular inverse", "modinv("), ("inverse", "modinv( asin("),
                             ("chinese", "crt("), ("prime factors", "factor("),
                             ("next prime", "nextprime("), ("phi", "totient(")]:
            found = t.ask("help " + words)
            for find in finds.split():
                self.assertIn(" " + find, found)
        self.assertLess(len(t.ask("help the").splitlines()), 24)

    def test_the_program_s_own_help_wins(self):
        t = self.prompt()
        t.ask("help = 5; define help(x) { return 2 * x }")
        self.assertEqual(t.ask("help") + t.ask("help(4)"), "5\n8\n")
        self.assertEqual(t.ask("help++") + t.ask("help -1"), "5\n5\n")
        self.assertIn("topics", t.ask("?"))

    def test_a_pipe_has_no_help(self):
        self.assertEqual(run("help\n").stdout, "0\n")


class Examples(TerminalTest):
    def test_those_that_open_help_give_what_they_say(self):
        for options in MODES:
            t = self.prompt(*options)
            examples = re.findall(r"^    (.*?) +gives (.*\n)", t.ask("help"), re.MULTILINE)
            self.assertEqual(len(examples), 3)
            for example, answer in examples:
                self.assertEqual(t.ask(example), answer)

    def test_that_of_every_function_gives_what_it_shows(self):
        for options in MODES:
            t, fresh = self.prompt(*options), self.prompt(*options)
            reset = {"": "scale = 0", "-l": "scale = 20", "-x": ""}["".join(options)]
            lists = "".join(t.ask("help " + topic) for topic in topics_of_functions(t.ask("help")))
            names = re.findall(r"(\w+)\(", lists)
            self.assertGreater(len(names), 150)
            for name in names:
                with self.subTest(name, options=options):
                    page = t.ask("help " + name).rpartition(f"\n{name}(")[2]
                    meaning, need, example, answer = re.fullmatch(
                        r"(.*)  Example(, with -l)?: (.*?)\n(.*)", page, re.DOTALL).groups()
                    self.assertNotRegex(meaning, "[{}]")
                    self.assertEqual(bool(need), len(name) == 1 and not options)
                    if answer and not need:
                        if "[" in example:  # Arrays cannot be emptied.
                            fresh = self.prompt(*options)
                        fresh.ask(reset)
                        printed = re.sub("hint: .*\n", "", fresh.ask(example))
                        self.assertEqual(printed.split(), answer.split())
