"""The table of built-ins agrees with the program and with the manual."""
import os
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
