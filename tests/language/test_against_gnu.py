"""Random programs print in dotbc what they print in GNU bc, and fail as often."""
import shutil
import tempfile
import unittest

import dotbc
from programs import Writer


def has_gnu_bc():
    return (shutil.which("bc") is not None
            and "Free Software Foundation" in dotbc.run("", "--version", command="bc").stdout)


def keep(program):
    with tempfile.NamedTemporaryFile("w", suffix=".bc", delete=False) as file:
        file.write(program)
    return file.name


@unittest.skipUnless(has_gnu_bc(), "GNU bc is not installed as bc")
class AgainstGnu(unittest.TestCase):
    def compare(self, write, count):
        generator = dotbc.generator()
        for _ in range(count * dotbc.EFFORT):
            program = write(Writer(generator))
            settings = {"BC_LINE_LENGTH": generator.choice(["70", "70", "0", "3", "20"])}
            engine = generator.choice(["--engine=dot", "--engine=scalar"])
            theirs = dotbc.run(program, env=settings, command="bc")
            ours = dotbc.run(program, engine, env=settings)
            errors = theirs.stderr.count("Runtime error")
            self.assertNotIn("(standard_in)", theirs.stderr, "the program is not valid")
            if (ours.stdout, ours.stderr.count(": error: "), ours.returncode) != (
                    theirs.stdout, errors, min(errors, 1)):
                self.fail(f"GNU bc differs on {keep(program)}, with {engine} and {settings}")

    def test_programs(self):
        self.compare(lambda writer: writer.program(40), 40)

    def test_short_operands(self):
        self.compare(lambda writer: writer.operator_table(writer.literal, 12), 10)

    def test_long_operands(self):
        self.compare(lambda writer: writer.operator_table(writer.long_literal, 3), 3)
