"""Replays transcripts/*.txt. A case is a paragraph whose lines begin with a mark and a space:

    # its title
    $ a shell command, run in an empty folder; `dotbc` if there is none
    NAME.bc a line of a file that is put in that folder
    < a line of standard input
    > a line of standard output
    ! a line of standard error
    ? the exit status; 0 if there is none
"""
import os
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

import dotbc


def parse(paragraph):
    parts = defaultdict(str)
    for line in paragraph.strip("\n").split("\n"):
        mark, _, text = line.partition(" ")
        if mark not in tuple("#$<>!?") and not mark.endswith(".bc"):
            raise ValueError(f"a line of a transcript has no mark: {line}")
        parts[mark] += text + "\n"
    return parts


def replay(parts):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in parts.items():
            if name.endswith(".bc"):
                Path(folder, name).write_text(text, encoding="utf-8")
        path = os.path.dirname(dotbc.DOTBC) + os.pathsep + os.environ["PATH"]
        return dotbc.run(parts["<"], "-c", parts["$"] or "dotbc", command="sh", cwd=folder,
                         env={"PATH": path})


def check(parts):
    test = unittest.TestCase()
    test.maxDiff = None
    done = replay(parts)
    test.assertEqual(done.stderr, parts["!"])
    test.assertEqual(done.stdout, parts[">"])
    test.assertEqual(done.returncode, int(parts["?"] or 0))


def make_test(topic, paragraph):
    parts = parse(paragraph)

    def test():
        check(parts)

    test.__name__ = f"{topic}: {parts['#'].strip()}"
    return unittest.FunctionTestCase(test)


def load_tests(*_):
    return unittest.TestSuite(
        make_test(path.stem, paragraph)
        for path in sorted(Path(__file__).with_name("transcripts").glob("*.txt"))
        for paragraph in path.read_text(encoding="utf-8").split("\n\n"))
