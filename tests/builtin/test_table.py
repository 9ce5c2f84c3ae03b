"""The table of built-ins agrees with the program and with the manual."""
import os
import pathlib
import re
import subprocess

from calculator import CalculatorTest, run


def table():
    lister = os.path.join(os.environ["BUILDDIR"], "tests", "builtin", "list-table")
    fields = subprocess.check_output([lister], text=True).split("\0")
    return list(zip(fields[0::3], fields[1::3], fields[2::3]))


class Table(CalculatorTest):
    def test_every_example_calls_its_function_and_gives_its_answer(self):
        self.assertGreater(len(table()), 100)
        for name, example, answer in table():
            self.assertRegex(example, rf"\b{name}\(")
            if answer:
                self.assertEqual(self.output(example, line_length="70"), answer + "\n", example)
            else:
                self.assertEqual(run(example + "\n7").returncode, 0, example)

    def test_names_are_unique(self):
        names = [name for name, _, _ in table()]
        self.assertEqual(len(names), len(set(names)))

    def test_the_manual_has_every_function(self):
        pages = pathlib.Path(os.environ["SRCDIR"], "man").glob("*")
        items = "".join(line for page in pages for line in page.read_text().splitlines(True)
                        if line.startswith(".It "))
        documented = set(re.findall(r"Fn (\w+)", items))
        self.assertEqual([name for name, _, _ in table() if name not in documented], [])
