"""`dotbc bench`: its operands and the shape of its tables. The times themselves are not judged."""
import subprocess
import unittest

import dotbc

TIME, SPREAD = r" +[\d.]+ [num]?s", r" +\+\d+%"
RIVAL = rf"{TIME} +[\d.]+x{SPREAD}"


def first_race(suite):
    """The heading and the first row, which is printed only if its answers were right."""
    with subprocess.Popen([dotbc.DOTBC, "--engine=scalar", "bench", suite], text=True,
                          stdout=subprocess.PIPE, env=dotbc.environment()) as bench:
        heading = next(line for line in bench.stdout if "  GMP" in line)
        row = next(bench.stdout)
        bench.terminate()
    return heading, row


class Bench(unittest.TestCase):
    def test_an_unknown_suite_is_refused_before_any_suite_runs(self):
        done = dotbc.run("", "bench", "kernels", "sums")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("no benchmark is called 'sums'; choose from: kernels", done.stderr)

    def test_a_forced_engine_is_the_only_one_raced(self):
        heading, row = first_race("kernels")
        self.assertEqual(heading.split(), ["bits", "GMP", "scalar"])
        self.assertRegex(row, rf"^64{TIME}{SPREAD}{RIVAL}$")

    def test_the_other_suites_race_gmp(self):
        for suite, rivals in (("operators", 1), ("long", 1), ("batch", 2)):
            with self.subTest(suite):
                self.assertRegex(first_race(suite)[1], rf"{TIME}{SPREAD}{RIVAL * rivals}$")
