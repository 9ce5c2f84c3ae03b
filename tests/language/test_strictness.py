"""-s refuses every extension, and -w warns of it and runs it."""
import unittest

import dotbc

# Each has one thing that POSIX lacks.
EXTENSIONS = [
    "ab", "ab[0]", "if (0) 1 else 2", "print 1", "for (i=0; i<1; i++) continue", "last", ".",
    "history", "if (0) read()", "if (0) random()", "1 # note", "if (1 && 1) 1", "if (0 || 1) 1",
    "if (!0) 1", "1<2", "x = (1<2)", "if (1<2<3) 1", "if ((1<2) == 1) 1", "for (; 0<0; i++) 1",
    "for (i=0; ; i++) break", "for (i=0; i<0; ) 1", "G", "if (1)\n1", "while (0)\n1",
    "for (i=0; i<1; i++)\n1", "define void f() {\n}", "define f(*a[]) {\n}", "define f() { 1\n}",
    "define f()\n{\n}", "define f() {\nreturn 1\n}", "define f() {\nreturn (1)+(2)\n}",
    "define f() {\nreturn ()\n}", "define f() {\nauto a }", "1; define f() {\n}",
    "1.5$", "1@2", "1<<2", "1>>2", "x@=1", "x<<=1", "x>>=1", "+1", "1e3", "0x1F", "0b1", "0o7",
    "1_000", 'x = "text"', '("text")', "stream 65", "length(a[])", "abs(1)", "f(3)", "p(2,2)",
    "if (0) 1\nelse 2"]


class Strictness(unittest.TestCase):
    def test_standard_refuses(self):
        for program in EXTENSIONS:
            with self.subTest(program=program):
                done = dotbc.run(program, "-ls")
                self.assertRegex(done.stderr, "error: .*POSIX")
                self.assertEqual((done.returncode, done.stdout), (1, ""))

    def test_warn_runs(self):
        for program in EXTENSIONS:
            with self.subTest(program=program):
                done = dotbc.run(program, "-lw")
                self.assertRegex(done.stderr, "warning: .*POSIX")
                self.assertEqual((done.returncode, done.stdout),
                                 (0, dotbc.run(program, "-l").stdout))
