"""What the tests of built-in functions share."""
import os
import random
import subprocess
import sys
import unittest

SEED = int(os.environ.get("DOTBC_SEED") or random.getrandbits(32))
EFFORT = int(os.environ.get("DOTBC_EFFORT") or 1)

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


def run(program, line_length="0", **options):
    """Runs a program under -l."""
    environment = {name: text for name, text in os.environ.items()
                   if not name.startswith("BC_") and name != "POSIXLY_CORRECT"}
    return subprocess.run([os.environ["DOTBC"], "-l"], input=program + "\n", capture_output=True,
                          text=True, timeout=120, check=False,
                          env={**environment, "BC_LINE_LENGTH": line_length}, **options)


class CalculatorTest(unittest.TestCase):
    def generator(self):
        print(f"# DOTBC_SEED={SEED}")
        return random.Random(SEED)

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
