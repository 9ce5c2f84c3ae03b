"""Installs this build in a temporary folder, and uses the installed copy as others would."""
import os
import re
import shlex
import tempfile
import unittest
from pathlib import Path

import dotbc
import tree

C = shlex.split(os.environ["CC"]) + ["-std=c11", "-x", "c"]
CXX = ["clang++" if "clang" in C[0] else "g++", "-std=c++11", "-x", "c++"]
# A library that was built with a sanitizer needs the same in the programs that link it.
INHERITED = [flag for name in ("CC", "CFLAGS", "LDFLAGS") for flag in shlex.split(os.environ[name])
             if flag.startswith(("-fsanitize", "--coverage"))]
FERMAT = """2^127 - 1 is probably prime
2^257 - 1 is composite
2^521 - 1 is probably prime
2^523 - 1 is composite
2^607 - 1 is probably prime
"""


def output(*command, **env):
    done = dotbc.run("", *command[1:], command=command[0], env=env)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def make(goal, root, *settings):
    output(*shlex.split(os.environ["MAKE"]), "-C", tree.BUILD, goal, f"DESTDIR={root}", *settings,
           MAKEFLAGS="")


def files_in(root):
    return {path.name: path for path in root.rglob("*") if not path.is_dir()}


def temporary_folder(add_cleanup):
    folder = tempfile.TemporaryDirectory()
    add_cleanup(folder.cleanup)
    return Path(folder.name)


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = temporary_folder(cls.addClassCleanup)
        make("install", cls.root, "ALIASES=bc")
        cls.files = files_in(cls.root)
        cls.version = dotbc.run("", "--version").stdout.split()[1]

    def library(self, name):
        if name not in self.files:
            kind = "old_libs" if name.endswith(".a") else "libtool_libs"
            self.assertRegex(output(tree.BUILD / "libtool", "--config"), f"(?m)^build_{kind}=no")
            self.skipTest(f"this build is configured without {name}")
        return self.files[name]

    def pkg_config(self, *options):
        tree.need("pkg-config")
        return output("pkg-config", *options, "libdot", PKG_CONFIG_PATH="",
                      PKG_CONFIG_LIBDIR=str(self.files["libdot.pc"].parent),
                      PKG_CONFIG_SYSROOT_DIR=str(self.root), PKG_CONFIG_ALLOW_SYSTEM_CFLAGS="1",
                      PKG_CONFIG_ALLOW_SYSTEM_LIBS="1").split()

    def build_and_run(self, compiler, source, is_static):
        tree.need(compiler[0])
        library = self.library("libdot.a" if is_static else "libdot.so")
        flags = self.pkg_config("--cflags", "--libs", *["--static"] * is_static)
        if is_static:
            flags[flags.index("-ldot")] = str(library)
        program = temporary_folder(self.addCleanup) / "program"
        output(*compiler, "-pedantic", "-Wall", "-Wextra", "-Werror", *INHERITED, source,
               "-x", "none", *flags, "-o", program)
        self.assertEqual(b"libdot.so" in program.read_bytes(), not is_static)
        return output(program, LD_LIBRARY_PATH="" if is_static else str(library.parent))

    def check_example(self, compiler, is_static):
        self.assertEqual(self.build_and_run(compiler, tree.SOURCE / "libdot/example.c", is_static),
                         f"libdot {self.version}\n{FERMAT}")

    def test_c_shared(self):
        self.check_example(C, is_static=False)

    def test_c_static(self):
        self.check_example(C, is_static=True)

    def test_cxx_shared(self):
        self.check_example(CXX, is_static=False)

    def test_cxx_static(self):
        self.check_example(CXX, is_static=True)

    def test_program_in_the_manual(self):
        listing, printed = tree.literal_displays(tree.read("man/libdot.3"))
        source = temporary_folder(self.addCleanup) / "square.c"
        source.write_text(listing)
        self.assertEqual(self.build_and_run(C, source, "libdot.a" in self.files), printed)

    def test_files(self):
        others = {name for name in self.files if not re.match(r"libdot(-gmp)?\.(a|la|so)", name)}
        self.assertEqual(others, {"dotbc", "_dotbc", "dotbc.1", "bc", "bc.1", "dot.h", "libdot.3",
                                  "libdot.pc"})
        self.assertEqual(len(list(self.root.rglob("bash-completion/completions/dotbc"))), 1)
        self.assertEqual(self.files["bc.1"].read_bytes(), tree.read("man/dotbc.1").encode())

    def test_pkg_config_version(self):
        self.assertEqual(self.pkg_config("--modversion"), [self.version])

    def symbols(self, *options):
        tree.need("nm")
        listing = output("nm", "--defined-only", "--extern-only", *options)
        return set(re.findall(r"^\w+ \w (\S+)$", listing, re.M))

    def test_shared_library_exports_the_header_alone(self):
        self.assertEqual(self.symbols("--dynamic", self.library("libdot.so")),
                         tree.library_functions())

    def test_archive_keeps_to_its_prefix(self):
        symbols = self.symbols(self.library("libdot.a"))
        self.assertLessEqual(tree.library_functions(), symbols)
        self.assertEqual({name for name in symbols if not name.startswith(("dot_", "__"))}, set())

    def test_only_dotbc_has_command_words(self):
        bc = self.files["bc"]
        self.assertEqual(output(bc.with_name("dotbc"), "pi", "5"), "3.14159\n")
        folder = temporary_folder(self.addCleanup)
        (folder / "pi").write_text("6*7\n")
        self.assertEqual(dotbc.run("", "pi", command=bc, cwd=folder).stdout, "42\n")


class Uninstalled(unittest.TestCase):
    def setUp(self):
        self.root = temporary_folder(self.addCleanup)
        make("install", self.root, "ALIASES=bc")

    def test_nothing_is_left(self):
        make("uninstall", self.root, "ALIASES=bc")
        self.assertEqual(files_in(self.root), {})

    def test_another_bc_is_left_alone(self):
        bc = files_in(self.root)["bc"]
        bc.unlink()
        bc.touch()
        make("uninstall", self.root, "ALIASES=bc")
        self.assertEqual(files_in(self.root), {"bc": bc})
