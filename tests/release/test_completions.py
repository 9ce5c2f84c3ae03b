"""The completions for bash and zsh offer what the command line takes."""
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import dotbc
import tree

FOLDER = tree.SOURCE / "src/cli/completions"
OPTIONS = {"--" + name for name in tree.long_options()}


class Bash(unittest.TestCase):
    def offers(self, *words):
        """The last word is the one at the cursor."""
        tree.need("bash")
        script = ('source "$0"; COMP_WORDS=(dotbc "$@") COMP_CWORD=$#; _dotbc\n'
                  'for reply in "${COMPREPLY[@]}"; do echo "$reply"; done')
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "price list.bc").touch()
            return set(subprocess.check_output(["bash", "-c", script, FOLDER / "dotbc", *words],
                                               cwd=folder, text=True).splitlines())

    def test_options(self):
        self.assertEqual(self.offers("--"), OPTIONS)

    def test_values(self):
        self.assertEqual(self.offers("--engine", "="), {"dot", *dotbc.engines()})
        self.assertEqual(self.offers("--engine", "=", "avx"), {"avx2", "avx512"})
        self.assertEqual(self.offers("--notation", ""), {"sci", "eng"})
        self.assertEqual(self.offers("-lf", "p"), {"price list.bc"})
        self.assertEqual(self.offers("--scale", ""), set())

    def test_a_command_word_is_the_first_operand(self):
        everything = {"pi", "powmod", "price list.bc"}
        self.assertEqual(self.offers("p"), everything)
        self.assertEqual(self.offers("--threads", "=", "2", "-S", "5", "p"), everything)
        self.assertEqual(self.offers("powmod", "p"), {"price list.bc"})
        self.assertEqual(self.offers("pi", ""), set())
        self.assertEqual(self.offers("bench", ""), tree.bench_suites())


class Zsh(unittest.TestCase):
    def specifications(self):
        """What the completion passes to _arguments."""
        tree.need("zsh")
        script = '_arguments() { print -rl -- "$@" }; source $0'
        return subprocess.check_output(["zsh", "-fc", script, FOLDER / "_dotbc"], text=True)

    def test_options(self):
        offered = re.findall(r"^(?:\(.*?\)|\*)?(-[-\w]+?)[+=]?\[", self.specifications(), re.M)
        self.assertEqual(set(offered), OPTIONS | {"-" + letter for letter in tree.short_options()})

    def test_engines(self):
        offered = re.search(r":engine:\((.*)\)", self.specifications())[1]
        self.assertEqual(set(offered.split()), {"dot", *dotbc.engines()})

    def test_benchmarks(self):
        offered = re.search(r"_values suite (.*) ;;", tree.read("src/cli/completions/_dotbc"))[1]
        self.assertEqual(set(offered.split()), tree.bench_suites())
