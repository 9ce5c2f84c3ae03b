"""`dotbc bench`: its operands and the shape of its tables. The times themselves are not judged."""
import subprocess
import unittest

import dotbc


class Bench(unittest.TestCase):
    def test_an_unknown_suite_is_refused_before_any_suite_runs(self):
        done = dotbc.run("", "bench", "kernels", "sums")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("no benchmark is called 'sums'; choose from: kernels", done.stderr)

    def test_a_forced_engine_is_the_only_one_raced(self):
        with subprocess.Popen([dotbc.DOTBC, "--engine=scalar", "bench", "kernels"], text=True,
                              stdout=subprocess.PIPE, env=dotbc.environment()) as bench:
            heading = next(line for line in bench.stdout if line.startswith("bits"))
            row = next(bench.stdout)
            bench.terminate()
        self.assertEqual(heading.split(), ["bits", "GMP", "scalar"])
        time, spread = r" +[\d.]+ [num]?s", r" +\+\d+%"
        self.assertRegex(row, rf"^64{time}{spread}{time} +[\d.]+x{spread}$")
