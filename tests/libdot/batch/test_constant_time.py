"""No branch or address in a batch depends on a secret, as Valgrind sees it (secrets.c)."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

import dotbc

PROGRAM = Path(os.environ["BUILDDIR"], "tests/libdot/batch/secrets")
CANNOT_RUN, LEAKED = 77, 9


@dotbc.on_every_engine
class ConstantTime(unittest.TestCase):
    def run_marked(self, *words):
        if not shutil.which("valgrind") or not PROGRAM.exists() or os.environ.get("TEST_WRAPPER"):
            self.skipTest("needs Valgrind, on a native build")
        if subprocess.run([PROGRAM, words[0]]).returncode == CANNOT_RUN:
            self.skipTest("the CPU lacks this engine, or the build has a sanitizer")
        command = ["valgrind", "-q", f"--error-exitcode={LEAKED}", PROGRAM, *words]
        return subprocess.run(command, capture_output=True, text=True)

    def check_engine(self, engine):
        run = self.run_marked(engine)
        if run.returncode == CANNOT_RUN:
            self.skipTest("Valgrind cannot run this engine without the emulated build")
        self.assertEqual(run.returncode, 0, run.stderr)

    def check_caught(self, leak, report):
        run = self.run_marked("dot", leak)
        self.assertEqual(run.returncode, LEAKED, run.stderr)
        self.assertIn(report, run.stderr)

    def test_a_secret_address_is_caught(self):
        self.check_caught("address", "Use of uninitialised value")

    def test_a_secret_branch_is_caught(self):
        self.check_caught("branch", "Conditional jump or move depends on uninitialised value")
