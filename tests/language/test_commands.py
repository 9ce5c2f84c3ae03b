"""Runs commands/*.txt on every engine. A case is a line `$ COMMAND` and then what it prints, with
`! TEXT` for part of the first line of its messages and `? N` for a status other than 0."""
import os
import re
import tempfile
import unittest
from pathlib import Path

import dotbc

FILES = sorted(Path(__file__).with_name("commands").glob("*.txt"))
TEXT = re.sub(r"(?m)^(#.*)?\n", "", "".join(path.read_text("utf-8") for path in FILES))
CASES = [case.splitlines() for case in re.split(r"(?m)^\$ ", TEXT)[1:]]


@dotbc.on_every_engine
class Commands(unittest.TestCase):
    def check_engine(self, engine):
        trial = dotbc.run("", f"--engine={engine}")
        if "cannot run the engine" in trial.stderr:
            self.skipTest(trial.stderr.strip())
        path = os.path.dirname(dotbc.DOTBC) + os.pathsep + os.environ["PATH"]
        self.assertTrue(CASES)
        for command, *lines in CASES:
            marked = {line[0]: line[2:] for line in lines if line[:2] in ("! ", "? ")}
            with self.subTest(command), tempfile.TemporaryDirectory() as folder:
                done = dotbc.run("", "-c", command.replace("dotbc", f"dotbc --engine={engine}"),
                                 command="sh", cwd=folder, env={"PATH": path})
                if "!" in marked:
                    self.assertIn(marked["!"].lower(), done.stderr.partition("\n")[0].lower())
                else:
                    self.assertEqual(done.stderr, "")
                self.assertEqual(done.stdout.splitlines(), lines[:len(lines) - len(marked)])
                self.assertEqual(done.returncode, int(marked.get("?", 0)))
