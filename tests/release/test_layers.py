"""Holds every #include to the table of layers in docs/architecture.md."""
import os
import re
import unittest
from pathlib import PurePosixPath

import tree

INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.M)
SEARCHED = (".", "libdot", "src")  # after the folder of the includer
GENERATED = {"parser/grammar.h"}


def usable_layers():
    """For each layer's folder, the folders that it may include from."""
    section = re.search(r"^## Layers\n(.*?)^## ", tree.read("docs/architecture.md"), re.M | re.S)[1]
    rows = re.findall(r"^\| `(.+?)` \|.*\|(.*)\|$", section, re.M)
    folders = [folder for folder, _ in rows]
    usable = {}
    for place, (folder, only) in enumerate(rows):
        below = set(folders[place + 1:])
        if only.strip():
            below &= set(re.findall(r"`(.+?)`", only))
        usable[folder] = below | {folder}
    return usable


USABLE = usable_layers()


def layer_of(path):
    return next((folder for folder in USABLE if path.startswith(folder + "/")), None)


def resolve(includer, name):
    """The file of this tree that the compiler would find, or None."""
    for folder in (PurePosixPath(includer).parent, *SEARCHED):
        path = os.path.normpath(PurePosixPath(folder, name))
        if path in GENERATED or (tree.SOURCE / path).is_file():
            return path
    return None


def forbidden(includer, text):
    included = (resolve(includer, name) for name in INCLUDE.findall(text) if name != "config.h")
    return [path for path in included if path and layer_of(path) not in USABLE[layer_of(includer)]]


def sources(folder):
    return sorted(path.relative_to(tree.SOURCE).as_posix()
                  for path in (tree.SOURCE / folder).rglob("*.[chly]"))


class Layers(unittest.TestCase):
    def test_the_table_names_the_folders_that_exist(self):
        self.assertEqual([folder for folder in USABLE if not (tree.SOURCE / folder).is_dir()], [])
        everything = [path for top in ("src", "parser", "libdot", "libdot-gmp")
                      for path in sources(top)]
        self.assertEqual([path for path in everything if not layer_of(path)], [])

    def test_includes_run_downward(self):
        self.assertEqual([f"{path} includes {header}" for folder in USABLE
                          for path in sources(folder)
                          for header in forbidden(path, tree.read(path))], [])

    def test_the_table_lists_the_headers_of_libdot_that_others_use(self):
        row = re.search(r"^\| `libdot` \|.*", tree.read("docs/architecture.md"), re.M)[0]
        used = {resolve(path, name) for top in ("src", "libdot-gmp") for path in sources(top)
                for name in INCLUDE.findall(tree.read(path))}
        self.assertEqual({path for path in used if path and layer_of(path) == "libdot"},
                         {f"libdot/{name}" for name in re.findall(r"`(\S+\.h)`", row)})

    def test_a_wrong_include_is_caught(self):
        for includer, name in [("src/base/a.c", '"dot.h"'),
                               ("src/base/a.c", "<dot.h>"),
                               ("src/integer/a.c", '"../vm/vm.h"'),
                               ("src/decimal/a.c", '"parser/grammar.h"'),
                               ("src/cli/a.c", '"tests/support/support.h"'),
                               ("parser/a.c", '"integer/big.h"'),
                               ("libdot/ntt/a.c", '"base/memory.h"'),
                               ("libdot/ntt/a.c", '"tests/support/support.h"')]:
            with self.subTest(includer=includer, name=name):
                self.assertTrue(forbidden(includer, f"#include {name}\n"))
