"""What the tests of built-in functions share."""
import re
import unittest

import dotbc

# With the line of source and the caret under it. test_dropping.py checks when these come.
DROPPING_WARNING = re.compile(r".*: warning: (\w+\(\) drops the|gcd\(a, 0\) gives) .*\n.*\n.*\n")


def run(program, line_length="0", mode="-l", **options):
    return dotbc.run(program + "\n", mode, env={"BC_LINE_LENGTH": line_length}, **options)


class CalculatorTest(unittest.TestCase):
    def output(self, program, **options):
        done = run(program, **options)
        self.assertEqual((done.returncode, DROPPING_WARNING.sub("", done.stderr)), (0, ""),
                         program[:200])
        return done.stdout

    def check_lines(self, cases):
        """Each case is a statement and the one line that it prints; all share one run."""
        lines = self.output("\n".join(statement for statement, _ in cases)).splitlines()
        self.assertEqual(len(lines), len(cases))
        for (statement, expected), line in zip(cases, lines):
            self.assertTrue(line == str(expected),
                            f"{statement[:300]} gave {line[:300]}, not {str(expected)[:300]}")

    def check_errors(self, cases, **options):
        """Each case is a statement and part of its error. The run goes on after it."""
        for statement, message in cases:
            done = run(statement + "\n42", **options)
            self.assertIn(message, done.stderr, statement)
            self.assertEqual((done.returncode, done.stdout), (1, "42\n"), statement)
