"""An expression too long for one tree runs in parts, and must give what the whole tree gives."""
import re
import unittest

import dotbc

SETUP = "scale=3; x=3; y=-2.5; a[1]=7\ndefine f(n) { calls+=1; return n+1 }\n"
OPERANDS = {
    "plain": ["1", "27", "4.25", "x", "y", "-3", "-x", " 12 ", "\t9\t", "(7)", "(-2.5)", "(y)"],
    "any": ["5", "x", "a[1]", "f(2)", "(x-1)", "2^3%5", "1e2", "0xff", ".5", "(last+1)", "scale",
            "/* note */ 8", " +2", "1\\\n2", "(z+=1)"]}
OPERATORS = {"sum": ["+", " - "], "product": ["*", "/", "/"],
             "mixed": ["+", " - ", "*", "/", " + "],
             "logic": ["+", "+", "<", "!=", "&&", "||", "*", "%"]}


class LongExpressions(unittest.TestCase):
    def setUp(self):
        self.random = dotbc.generator()

    def chain(self, operands, operators, count):
        pick = self.random.choice
        return "1" + "".join(pick(OPERATORS[operators]) + pick(OPERANDS[operands])
                             for _ in range(count))

    def check(self, statement, *options):
        """A loop keeps the whole tree."""
        whole, parts = (dotbc.run(f"{SETUP}{text}\ncalls; z\n", *options)
                        for text in (f"for (k=0; k<1; k++) {{ {statement} }}", statement))
        self.assertEqual((whole.returncode, whole.stderr), (0, ""))
        self.assertEqual((parts.returncode, parts.stderr, parts.stdout), (0, "", whole.stdout))

    def test_every_kind_of_term(self):
        for operands in OPERANDS:
            for operators in OPERATORS:
                for count in (700, 1100, 5000):
                    with self.subTest(operands=operands, operators=operators, count=count):
                        self.check(self.chain(operands, operators, count))

    def test_a_plain_line_gives_what_the_grammar_gives(self):
        """A semicolon keeps a line off the short cut."""
        lines = [self.chain(self.random.choice(["plain", "plain", "any"]), operators, count)
                 for operators in OPERATORS for count in [0, 1, 2, 3, 5, 30, 60] * 5]
        lines += ["1/0", "2*", "3+4 ", "5 - -2", "6+(7", "1\\\n2+3", "4+w", "5+.", "6+1.",
                  "7+scale"]
        for options in [], ["-x"]:
            plain, general = (dotbc.run(SETUP + "".join(f"{line}{end}\n" for line in lines),
                                        *options) for end in ("", ";"))
            self.assertEqual(plain.stdout, general.stdout)
            self.assertEqual(re.findall(r"<stdin>:\d+:\d+", plain.stderr),
                             re.findall(r"<stdin>:\d+:\d+", general.stderr))

    def test_every_setting(self):
        for form in ["scale=1; (S)/7", "s=S; s", "if (S<P) 1 else 2", "f(S)+f(P)", "5-P+S", "-(S)",
                     "ibase=16; S; ibase=A", "x+(S)+(x=4)+(S)", "S+(S+(S))", "print S, P, 1",
                     "S # note", "(S)^2%97", "a[2]=P; a[2]", "0 && S", "!S"]:
            with self.subTest(form=form):
                self.check(form.replace("S", self.chain("plain", "sum", 3000))
                           .replace("P", self.chain("plain", "product", 3000)) + "\n")

    def test_a_late_syntax_error_runs_nothing(self):
        done = dotbc.run("x=5; 7; " + "1+" * 9000 + ")\nx\n")
        self.assertEqual((done.returncode, done.stdout), (1, "0\n"))

    def test_an_error_has_its_place(self):
        done = dotbc.run("x=1; x=" + "1+" * 9000 + "1/0" + "+1" * 9000 + "; 5\nx\n")
        self.assertIn("<stdin>:1:18009: error: divide by zero", done.stderr)
        self.assertEqual((done.returncode, done.stdout), (1, "1\n"))

    def test_five_bytes_for_each_byte(self):
        for term, value in [("1", 1), ("12*x", 24), ("(abs(x))", 2)]:
            with self.subTest(term=term):
                count = 4_000_000 // (len(term) + 1)
                done = dotbc.run("x=2; " + "+".join([term] * count) + "\n",
                                 preexec_fn=dotbc.memory_cap(5 * 4_000_000 + (12 << 20)))
                self.assertEqual((done.stderr, done.stdout), ("", f"{count * value}\n"))
