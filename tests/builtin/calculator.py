"""What the tests of built-in functions share."""
import unittest

import dotbc


def run(program, line_length="0", **options):
    """Runs a program under -l."""
    return dotbc.run(program + "\n", "-l", env={"BC_LINE_LENGTH": line_length}, **options)


class CalculatorTest(unittest.TestCase):
    def output(self, program, **options):
        done = run(program, **options)
        self.assertEqual((done.returncode, done.stderr), (0, ""), program[:200])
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
