"""Each cases/*/NAME.bc prints NAME.out, on every engine. NAME.l.bc runs with -l."""
import unittest
from pathlib import Path

import dotbc

CASES = sorted(Path(__file__).with_name("cases").glob("*/*.bc"))


class Cases(unittest.TestCase):
    def check_engine(self, engine):
        trial = dotbc.run("", f"--engine={engine}")
        if trial.returncode != 0 and engine != "scalar":
            self.assertIn(f"cannot run the engine '{engine}'", trial.stderr)
            self.skipTest(trial.stderr.strip())
        self.assertTrue(CASES)
        for case in CASES:
            with self.subTest(case=case.name):
                options = ["-l"] if case.stem.endswith(".l") else []
                done = dotbc.run(b"", f"--engine={engine}", *options, case)
                self.assertEqual(done.stdout, case.with_suffix(".out").read_bytes())
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_scalar(self):
        self.check_engine("scalar")

    def test_avx2(self):
        self.check_engine("avx2")

    def test_avx512(self):
        self.check_engine("avx512")

    def test_ifma(self):
        self.check_engine("ifma")

    def test_ifma256(self):
        self.check_engine("ifma256")

    def test_neon(self):
        self.check_engine("neon")
