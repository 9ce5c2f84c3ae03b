"""What the tests of the manuals and the installation read from the source tree."""
import os
import re
import shutil
import unittest
from pathlib import Path

SOURCE = Path(os.environ["SRCDIR"])
BUILD = Path(os.environ["BUILDDIR"])


def read(path):
    return (SOURCE / path).read_text(encoding="utf-8")


def need(*tools):
    for tool in tools:
        if not shutil.which(tool):
            raise unittest.SkipTest(f"{tool} is not installed")


def literal_displays(manual):
    """The text of each `.Bd -literal`, as a reader sees it."""
    escapes = {"e": "\\", "-": "-", "&": ""}
    return [re.sub(r"\\([-e&])", lambda match: escapes[match[1]], display)
            for display in re.findall(r"^\.Bd -literal.*?\n(.*?)^\.Ed", manual, re.M | re.S)]


def fenced_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)


def long_options():
    """Those that the command line takes, less the rows that only keep an abbreviation alive."""
    rows = re.findall(r'\{"([-a-z]+)", \w+_argument, NULL, (\S+)\}', read("src/cli/options.c"))
    return {name for name, code in rows
            if not any(other != name and other.startswith(name) and code == same
                       for other, same in rows)}


def short_options():
    letters = re.search(r'short_options\[\] = "(.*?)"', read("src/cli/options.c"))[1]
    return set(letters) - {":"}


def bench_suites():
    return set(re.findall(r" X\((\w+)\)", read("src/cli/bench/command.c")))


def library_functions():
    header = re.sub(r"/\*.*?\*/|typedef [^;]*;", "", read("libdot/dot.h"), flags=re.S)
    return set(re.findall(r"\b(dot_\w+)\(", header))
