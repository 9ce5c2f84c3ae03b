"""The manuals are well formed and leave nothing out, and a release's command lines keep working."""
import re
import subprocess
import unittest

import dotbc
import tree

# Add a line for each release that brings new options.
RELEASED_OPTIONS = [
    """base= digit-clamp engine= expression= file= global-stacks group help ibase= interactive
    leading-zeroes mathlib no-digit-clamp no-line-length no-prompt no-read-prompt notation= obase=
    output= places= quiet redefine= scale= seed= standard threads= verify version warn""",
    "decimal-comma decimal-point digits= each= exact header separator= set= test",
]


def named(macro, manual):
    """What follows each use of an mdoc macro."""
    lines = "\n".join(line for line in tree.read(manual).splitlines() if line.startswith("."))
    return set(re.findall(rf"\b{macro} ([-\w]+)", lines))


class Manuals(unittest.TestCase):
    def check_covers(self, documented, real):
        self.assertTrue(real)
        self.assertEqual(real - documented, set())

    def test_lint(self):
        tree.need("mandoc")
        done = subprocess.run(["mandoc", "-Tlint", "dotbc.1", "libdot.3"], cwd=tree.SOURCE / "man",
                              capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stdout + done.stderr), (0, ""))

    def test_every_built_in(self):
        table = subprocess.check_output([tree.BUILD / "tests/builtin/list-table"], text=True)
        self.check_covers(named("Fn", "man/dotbc.1"), set(table.split("\0")[:-1:3]))

    def test_every_option_and_no_other(self):
        real = tree.short_options() | {"-" + name for name in tree.long_options()}
        headings = re.findall(r"^\.It Fl .*", tree.read("man/dotbc.1"), re.M)
        self.assertEqual(set(re.findall(r"Fl ([-\w]+)", " ".join(headings))), real)

    def test_every_engine_and_benchmark(self):
        self.check_covers(named("Cm", "man/dotbc.1"),
                          {"dot", *dotbc.engines(), *tree.bench_suites()})

    def test_every_environment_variable(self):
        code = "".join(path.read_text(encoding="utf-8") for path in tree.SOURCE.glob("src/**/*.c"))
        self.check_covers(named("Ev", "man/dotbc.1"),
                          set(re.findall(r'(?:getenv|environment_flag)\("(\w+)"', code)))

    def test_every_limit(self):
        limits = re.findall(r"^(?!Memory).*= (\d+)$", dotbc.run("limits\n").stdout, re.M)
        section = tree.read("man/dotbc.1").split(".Sh LIMITS")[1].split(".Sh ")[0]
        self.check_covers(set(re.findall(r"\d+", section)), set(limits))

    def test_every_library_function(self):
        self.assertEqual({name for name in named("F[no]", "man/libdot.3") if "dot_" in name},
                         tree.library_functions())


class CommandLine(unittest.TestCase):
    def test_help_fits_a_screen(self):
        lines = dotbc.run("", "--help").stdout.splitlines()
        self.assertIn(len(lines), range(1, 24))
        self.assertLessEqual(max(map(len, lines)), 80)

    def test_released_abbreviations_stay_unambiguous(self):
        known = []
        for release in RELEASED_OPTIONS:
            known += release.split()
            for option in known:
                name = option.rstrip("=")
                for prefix in (name[:length] for length in range(1, len(name) + 1)):
                    if sum(other.startswith(prefix) for other in known) == 1:
                        short, full = (dotbc.run("", "--" + word + option[len(name):], "--version")
                                       for word in (prefix, name))
                        self.assertNotIn("ambiguous", short.stderr, prefix)
                        self.assertEqual((short.stdout, short.stderr), (full.stdout, full.stderr))
