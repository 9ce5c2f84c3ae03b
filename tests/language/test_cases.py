"""Each cases/*/NAME.bc prints NAME.out, on every engine. NAME.l.bc runs with -l."""
import unittest
from pathlib import Path

import dotbc

CASES = sorted(Path(__file__).with_name("cases").glob("*/*.bc"))


@dotbc.on_every_engine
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
