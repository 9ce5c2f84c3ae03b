"""Runs cases.txt on every engine. A case is a line `$ COMMAND` and then what it prints, with
`! TEXT` for part of the first line of its error and `? N` for a status other than 0."""
import os
import re
import unittest
from pathlib import Path

import dotbc

TEXT = re.sub(r"(?m)^(#.*)?\n", "", Path(__file__).with_name("cases.txt").read_text("utf-8"))
CASES = [case.splitlines() for case in re.split(r"(?m)^\$ ", TEXT)[1:]]


@dotbc.on_every_engine
class Cases(unittest.TestCase):
    def check_engine(self, engine):
        trial = dotbc.run("", f"--engine={engine}")
        if "cannot run the engine" in trial.stderr:
            self.skipTest(trial.stderr.strip())
        path = os.path.dirname(dotbc.DOTBC) + os.pathsep + os.environ["PATH"]
        self.assertTrue(CASES)
        for command, *lines in CASES:
            marked = {line[0]: line[2:] for line in lines if line[:2] in ("! ", "? ")}
            with self.subTest(command):
                done = dotbc.run("", "-c", command.replace("dotbc", f"dotbc --engine={engine}"),
                                 command="sh", env={"PATH": path})
                if "!" in marked:
                    self.assertIn(marked["!"], done.stderr.partition("\n")[0])
                else:
                    self.assertEqual(done.stderr, "")
                self.assertEqual(done.stdout.splitlines(), lines[:len(lines) - len(marked)])
                self.assertEqual(done.returncode, int(marked.get("?", 0)))
